// The cans: where each one is, where it points, and the particles that leave it.
// A particle depends only on the seed and its 64-bit number, so any thread can create any particle.
#include "spray/aim.cuh"
#include "spray/picture.cuh"
#include "spray/sheet.cuh"

SHARED struct Can {
  float bearing;  // radians from +x, of its place on the ring when a run starts
  float height;   // of the nozzle, in metres
  float aim;      // radians to the right of the centre
  float speed;    // m/s
  float cone;     // radians from the axis to the edge
  float sweep;    // radians that it swings to either side
  int sweeps;     // swings there and back in a run
};

SHARED struct Rig {
  Can cans[MAX_CANS];
  float radius;       // of the ring of nozzles, in metres
  int orbits;         // turns of the ring in a run
  int steered;        // the can that follows the mouse, and is then the only one spraying; or -1
  vec2 start, end;    // that can's aim glides between these places, so that a quick stroke leaves no gaps
  int glide, glided;  // the steps that it takes, and those that have passed
  const Shot* shots;  // (cans, SHOTS), when anything is aimed
  Picture picture;
};

// What is sprayed in one stretch of steps.
SHARED struct Stretch {
  u64 seed;
  u64 first_id;  // the number of its first new particle
  u64 progress;  // how much of the run has passed at its start, out of 2⁶⁴; it wraps, so no length of run drifts
  u64 pace;      // the progress of one step
  int steps;
  int spraying;  // how many cans are
  int rate;      // particles from each of them in a step
};

RULE float share_of(u64 progress) { return unit_float(u32(progress >> 32)); }

// New particles are numbered by step, then by can. What one can sprays in one step is a puff.
struct Puff {
  int can, step;
  u64 progress;
};

RULE Puff puff_at(const Rig& rig, const Stretch& stretch, u32 number) {
  const u32 step = number / stretch.spraying;
  const int can = rig.steered < 0 ? int(number % stretch.spraying) : rig.steered;
  return {can, int(step), stretch.progress + step * stretch.pace};
}

struct Jet {
  vec3 nozzle;
  vec2 velocity;  // along the axis of the cone, which is level
  float cone;
};

RULE vec2 nozzle_place(const Rig& rig, const Puff& puff) {
  return direction(fmaf(TAU, share_of(puff.progress * rig.orbits), rig.cans[puff.can].bearing)) * rig.radius;
}

RULE Jet aimed_jet(const Rig& rig, const Air& air, const Puff& puff, vec2 target) {
  const vec2 place = nozzle_place(rig, puff);
  const vec2 velocity = velocity_for(rig.shots, puff.can, target - place, air.wind);
  return {{place.x, rig.cans[puff.can].height, place.y}, velocity, rig.cans[puff.can].cone};
}

RULE Jet jet_of(const Rig& rig, const Air& air, const Puff& puff) {
  if (puff.can == rig.steered) {
    const float glided = float(lesser(rig.glided + puff.step, rig.glide)) / rig.glide;
    return aimed_jet(rig, air, puff, mix(rig.start, rig.end, glided));
  }
  const Can& can = rig.cans[puff.can];
  const vec2 place = nozzle_place(rig, puff), inward = place * (-1 / rig.radius);
  const vec2 turn = direction(fmaf(can.sweep, sine(TAU * share_of(puff.progress * can.sweeps)), can.aim));
  const vec2 heading = inward * turn.x + right_of(inward) * turn.y;
  return {{place.x, can.height, place.y}, heading * can.speed, can.cone};
}

// A particle at the jet's full speed, somewhere in its cone: a dense core, in a halo that thins toward the edge.
RULE Particle leave_nozzle(const Jet& jet, const Puff& puff, u64 bits) {
  const float chance = unit_float(u32(bits));
  const float core = fmaf(0.3f, jet.cone, 0.06f);  // about half of the paint flies within this share of the cone
  const float out = core * sqrtf(chance / fmaf(core * core - 1, chance, 1));  // from 0 to 1
  const vec2 off_axis = direction(jet.cone * out);
  const vec2 around = direction(TAU * unit_float(u32(bits >> 32))) * off_axis.y;
  const vec2 level = jet.velocity * off_axis.x + right_of(jet.velocity) * around.x;
  return {jet.nozzle, puff.can, {level.x, length(jet.velocity) * around.y, level.y}, puff.step};
}

RULE bool paints_picture(const Rig& rig) { return rig.picture.pixels && rig.steered < 0; }

RULE Particle sprayed_particle(const Jet& jet, const Puff& puff, u64 seed, u64 id) {
  return leave_nozzle(jet, puff, random_bits(seed, id, 0));
}

// For a picture, the place comes first, and it decides which can sprays.
RULE Particle metered_particle(const Rig& rig, const Air& air, const Puff& any, u64 seed, u64 id) {
  const vec2 place = place_in_brush(share_of(any.progress), random_bits(seed, id, 1));
  const Puff puff{metered_can(rig.picture, place, random_unit(seed, id, 2)), any.step, any.progress};
  return sprayed_particle(aimed_jet(rig, air, puff, on_desk(rig.picture, place)), puff, seed, id);
}
