// Counts each item's neighbours through the grid, and sums their indices.
#include "grid.cuh"

KERNEL gather(i64 i, const Grid& grid, const vec2* places, const int* items, float radius, i64* found) {
  i64 count = 0, sum = 0;
  for_each_near(grid, places[i], [&](int slot) {
    const vec2 offset = places[items[slot]] - places[i];
    if (dot(offset, offset) < radius * radius) count += 1, sum += items[slot];
  });
  found[2 * i] = count, found[2 * i + 1] = sum;
}
