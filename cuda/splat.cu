// Turns the sums of splat.cuh into a texture.
#include "half.cuh"
#include "splat.cuh"

// Each texel gets the mean colour and the weight of its cell alone, so that single points stay crisp.
KERNEL develop_sharp_splats(i64 texel, Splats splats, float per_square_point, half* texels) {
  const u64 red_green = splats.sums[2 * texel], blue_weight = splats.sums[2 * texel + 1];
  if (!blue_weight) return store_texel(texels, texel, 0, 0, 0, 0);
  const float weight = u32(blue_weight >> 32), share = 1 / greater(weight, 1.0f);
  store_texel(texels, texel, u32(red_green) * share, u32(red_green >> 32) * share, u32(blue_weight) * share,
              weight * (per_square_point / SPLAT_UNIT));
}

// Each texel gets the mean colour and the weight of its cell, blurred with the eight around it.
KERNEL develop_splats(i64 texel, Splats splats, float per_square_point, half* texels) {
  const int x = int(texel) % splats.width, y = int(texel) / splats.width;
  u64 red = 0, green = 0, blue = 0, weight = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx) {
      const u64* cell =
          splats.sums + 2 * (clamp(y + dy, 0, splats.height - 1) * splats.width + clamp(x + dx, 0, splats.width - 1));
      const int doublings = (dx == 0) + (dy == 0);  // 1 2 1 each way, 16 in all
      red += (cell[0] & 0xFFFFFFFF) << doublings, green += cell[0] >> 32 << doublings;
      blue += (cell[1] & 0xFFFFFFFF) << doublings, weight += cell[1] >> 32 << doublings;
    }
  const float share = 1 / greater(float(i64(weight)), 1.0f);
  store_texel(texels, texel, i64(red) * share, i64(green) * share, i64(blue) * share,
              i64(weight) * (per_square_point / (16 * SPLAT_UNIT)));
}
