// Draws the particles that are in the air.
#include "random.cuh"
#include "splat.cuh"
#include "spray/sheet.cuh"

constexpr float MIST_WEIGHT = 0.125f;  // of one particle; small, so that ten million fit in one cell
constexpr float SWELLING = 0.004f;     // metres of a particle's drawn radius for each m/s that it falls

SHARED struct Mist {
  vec3 colours[MAX_CANS];    // linear
  vec3 shoulders[MAX_CANS];  // the middle of the top of each can's body
  int cans;
  float can_radius;
  float share;        // of the particles that are drawn
  float glint_share;  // of those that catch the light, and show as single drops
  float glint_weight;
};

// Whether the line from a place to the eye passes through an upright post, whose top has its middle at `top`.
RULE bool behind_post(vec3 top, float radius, vec3 place, vec3 eye) {
  const vec2 sight{eye.x - place.x, eye.z - place.z}, to_axis{top.x - place.x, top.z - place.z};
  const float scale = 1 / dot(sight, sight), miss = cross(to_axis, sight), rise = eye.y - place.y;
  const float inside = radius * radius - miss * miss * scale;
  if (!(inside > 0)) return false;
  const float middle = dot(to_axis, sight) * scale, reach = sqrtf(inside * scale);  // as shares of the way
  const float enters = greater(middle - reach, 0.0f), leaves = lesser(middle + reach, 1.0f);
  return enters < leaves && place.y + lesser(enters * rise, leaves * rise) < top.y;
}

// Splats have no depth to test, so each can counts as three posts: its body, its dome and its nozzle.
RULE bool behind_a_can(const Mist& mist, vec3 place, vec3 eye) {
  for (int can = 0; can < mist.cans; ++can) {
    const auto behind = [&](float above, float radius) {
      return behind_post(mist.shoulders[can] + vec3{0, above, 0}, radius * mist.can_radius, place, eye);
    };
    if (behind(0.043f, 1) && (behind(0, 1) || behind(0.016f, 0.6f) || behind(0.043f, 0.28f))) return true;
  }
  return false;
}

KERNEL splat_mist(i64 i, const Particle* particles, const Mist& mist, Splats splats, Lens lens) {
  const Particle particle = particles[i];
  // Chance comes from the particle itself, since its place in the array differs from run to run.
  const u64 bits = random_bits(0, u64(bits_of(particle.position.x)) << 32 | bits_of(particle.position.z), 0);
  const float chance = unit_float(u32(bits));
  if (chance >= mist.share) return;

  // Each is shown at some moment of its last step, or else every puff would be a visible ring.
  vec3 place = particle.position - particle.velocity * (STEP_SECONDS * unit_float(u32(bits >> 32)));
  // It is drawn as a soft ball that swells as it falls. One random point of each ball adds up to that.
  const u64 more = scramble(bits);
  const float out = unit_float(u32(more)), radius = SWELLING * (0.1f + fabsf(particle.velocity.y));
  const vec2 aside = direction(TAU * unit_float(u32(more >> 32))) * (radius * out * out / (1.12f - out));
  place = place + lens.right * aside.x + lens.up * aside.y;
  if (behind_a_can(mist, place, lens.eye)) return;
  splat(splats, lens, place, mist.colours[particle.can], chance < mist.glint_share ? mist.glint_weight : MIST_WEIGHT);
}
