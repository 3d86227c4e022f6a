// Kernels that fill the shared buffers with things the tests can predict.
#include "splat.cuh"

KERNEL count_up(i64 i, float start, float* values) { values[i] = start + i; }

KERNEL splat_points(i64 i, const vec3* points, vec3 colour, Lens lens, Splats splats) {
  splat(splats, lens, points[i], colour);
}

KERNEL sort_into_bins(i64 i, const vec3* points, Lens lens, Bins bins) {
  if (!sees(lens, points[i], 0.1f)) return;
  append(bins, points[i].x > 0, Instance{{0, 0, 0, 1}, points[i], points[i].x > 0 ? 0xFF00FF00 : 0xFF0000FF, {1, 1, 1}, 0});
}
