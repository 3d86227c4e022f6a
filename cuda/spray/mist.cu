// Draws the particles that are in the air.
#include "random.cuh"
#include "splat.cuh"
#include "spray/sheet.cuh"

constexpr float MIST_WEIGHT = 0.125f;  // of one particle; small, so that ten million fit in one cell

SHARED struct Mist {
  vec3 colours[MAX_CANS];  // linear
  float share;             // of the particles that are drawn
  float glint_share;       // of those that catch the light, and show as single drops
  float glint_weight;
};

KERNEL splat_mist(i64 i, const Particle* particles, const Mist& mist, Splats splats, Lens lens) {
  const Particle particle = particles[i];
  // Chance comes from the particle itself, since its place in the array differs from run to run.
  const u64 bits = scramble(u64(bits_of(particle.position.x)) << 32 | bits_of(particle.velocity.z) ^ bits_of(particle.position.y));
  const float chance = unit_float(u32(bits));
  if (chance >= mist.share) return;
  // Each is shown at some moment of its last step, or else every puff would be a visible ring.
  const vec3 place = particle.position - particle.velocity * (STEP_SECONDS * unit_float(u32(bits >> 32)));
  splat(splats, lens, place, mist.colours[particle.can], chance < mist.glint_share ? mist.glint_weight : MIST_WEIGHT);
}
