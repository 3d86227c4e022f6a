// The shape of the islands above the water.
#include "ocean/islands.cuh"
#include "ocean/sea/noise.cuh"

// Sharp crests with valleys between them, from 0 to about 1. Fine ridges grow only on the flanks of coarse ones.
RULE float ridges(u32 key, vec2 at) {
  float sum = 0, strength = 0.55f, flank = 1;
  for (int layer = 0; layer < 6; ++layer, strength *= 0.5f) {
    const float noise = smooth_noise(key + layer, at), crest = 1 - sqrtf(noise * noise + 0.012f);
    sum += strength * flank * crest * crest;
    flank = saturate01(0.3f + crest * crest);
    at = {at.x * 1.7f - at.y * 1.2f, at.x * 1.2f + at.y * 1.7f};
  }
  return sum;
}

// Metres above still water at `place`, which is `inland` metres from the coast. Headlands rise in cliffs; bays have a
// beach.
RULE float land_height(const Island& island, vec2 place, float inland) {
  if (inland <= 0) return inland * (0.09f - 0.004f * inland);
  const u32 key = u32(island.key >> 20);
  const vec2 at = place - island.centre;
  const float rocky = smoothstep(0.05f, 0.45f, smooth_noise(key + 7, at * (1 / 330.0f)));
  const float behind_beach = greater(inland - mix(30, 3, rocky), 0.0f);
  const float relief = ridges(key, at * (1 / 390.0f));
  const float hills = behind_beach * behind_beach / (behind_beach + 55) * mix(0.5f, 0.8f, ten_bits(key, 2)) *
                      (0.2f + relief) / (1 + behind_beach / 700);
  const float cliffs = rocky * 30 * (0.3f + relief) * smoothstep(0, 30, behind_beach);
  return 0.09f * inland / (1 + inland / 60) + hills + cliffs;
}

RULE float land_height(const Island& island, vec2 place) {
  return land_height(island, place, -shore_distance(island, place));
}
