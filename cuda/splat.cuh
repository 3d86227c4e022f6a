// Adds points up in a picture. The sums are integers, so the order of the threads cannot change them.
#include "draw.cuh"

constexpr float SPLAT_UNIT = 1024.0f;  // a weight of 1 in the sums; a cell holds a total weight of four million

SHARED struct Splats {
  u64* sums;  // (height, width, 2): red and green, then blue and weight, 32 bits each
  int width, height;
  vec2 cells_per_pixel;
};

// Adds a point of a linear `colour`, with channels from 0 to 1, wherever the lens sees it.
RULE void splat(const Splats& splats, const Lens& lens, vec3 place, vec3 colour, float weight = 1) {
  const vec3 seen = project(lens, place);
  const float x = seen.x * splats.cells_per_pixel.x, y = seen.y * splats.cells_per_pixel.y;
  if (!(seen.z > lens.nearest && x >= 0 && x < splats.width && y >= 0 && y < splats.height)) return;
  u64* cell = splats.sums + 2 * (int(y) * splats.width + int(x));
  const float units = weight * SPLAT_UNIT;
  atomic_add(cell, u32(fmaf(colour.x, units, 0.5f)) | u64(u32(fmaf(colour.y, units, 0.5f))) << 32);
  atomic_add(cell + 1, u32(fmaf(colour.z, units, 0.5f)) | u64(u32(units + 0.5f)) << 32);
}
