// Draws the particles that are in the air.
#include "random.cuh"
#include "splat.cuh"
#include "spray/sheet.cuh"

constexpr float MIST_WEIGHT = 0.125f;  // of one particle; small, so that ten million fit in one cell
constexpr float SWELLING = 0.02f;      // metres of a particle's drawn radius for each m/s that it falls

SHARED struct Mist {
  vec3 colours[MAX_CANS];  // linear
  float share;             // of the particles that are drawn
  float glint_share;       // of those that catch the light, and show as single drops
  float glint_weight;
};

KERNEL splat_mist(i64 i, const Particle* particles, const Mist& mist, Splats splats, Lens lens) {
  const Particle particle = particles[i];
  // Chance comes from the particle itself, since its place in the array differs from run to run.
  const u64 bits = random_bits(0, u64(bits_of(particle.position.x)) << 32 | bits_of(particle.position.z), 0);
  const float chance = unit_float(u32(bits));
  if (chance >= mist.share) return;
  // Each is shown at some moment of its last step, or else every puff would be a visible ring.
  const vec3 place = particle.position - particle.velocity * (STEP_SECONDS * unit_float(u32(bits >> 32)));
  // A particle is drawn as a soft ball that swells as it falls. One random point of each ball adds up to that.
  const u64 more = scramble(bits);
  const float out = unit_float(u32(more)), radius = out * out * out * SWELLING * (0.1f + fabsf(particle.velocity.y));
  const vec2 aside = direction(TAU * unit_float(u32(more >> 32))) * radius;
  splat(splats, lens, place + lens.right * aside.x + lens.up * aside.y, mist.colours[particle.can],
        chance < mist.glint_share ? mist.glint_weight : MIST_WEIGHT);
}
