// Single particles, with no schedule around them.
#include "spray/cans.cuh"

SHARED struct Flight {
  Particle born, landed;
  vec2 place;
  int pixel;
};

KERNEL count_wrong_roots(i64 i, u32 first, u32* wrong) {
  const float x = float_of(first + u32(i));
  if (ordinary_root(x) != sqrtf(x)) atomic_add(wrong, 1u);
}

KERNEL fly_alone(i64 i, const Rig& rig, Air air, Stretch stretch, const Sheet& sheet, Flight* flights) {
  const Puff puff = puff_at(rig, stretch, u32(i / stretch.rate));
  const u64 id = stretch.first_id + i;
  Particle particle = paints_picture(rig) ? metered_particle(rig, air, puff, stretch.seed, id)
                                          : sprayed_particle(jet_of(rig, air, puff), puff, stretch.seed, id);
  flights[i].born = particle;
  fly(particle, air, 1 << 30);
  flights[i].landed = particle;
  flights[i].place = landing_place(particle.position, particle.velocity);
  flights[i].pixel = hit_of(particle, sheet).pixel;
}
