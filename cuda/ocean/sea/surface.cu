// The sea's mesh, and the pattern of its foam.
#include "ocean/sea/noise.cuh"
#include "ocean/sea/water.cuh"

constexpr float PATCH_RANGE = 3.0f;  // a patch is split in four when the eye is within this many of its widths

// A square of the mesh, whose corner is at (column, row) · width.
SHARED struct Patch {
  float column, row;
  float width;  // m
};

SHARED struct SeaVertex {
  vec2 tile_place;  // m, where the cascades are read
  vec3 position;    // m
  float shore;      // m from land
  float gust;       // -1 in a lull, 1 in a gust
  float sunshine;   // 0 under a cloud, 1 in the open
};

// Fills a grid of (cells + 1)² vertices for each patch. Toward the far end of a patch's range its odd vertices slide
// onto the even ones, so it meets the next, coarser patch with no crack and replaces it with no jump.
KERNEL shape_patches(i64 i, const Water& water, const Patch* patches, int cells, vec2 drift, float clouds, SeaVertex* vertices) {
  const int side = cells + 1, column = int(i) % side, row = int(i) / side % side;
  const Patch patch = patches[int(i) / (side * side)];
  const float cell = patch.width / cells, range = 2 * PATCH_RANGE * patch.width;
  const vec2 grid{patch.column * cells + column, patch.row * cells + row};
  const float distance = length(vec3{grid.x * cell, water.level, grid.y * cell} - water.eye);
  const float slide = saturate01((distance / range - 0.75f) / 0.23f);
  const vec2 rest = (grid - vec2{float(column & 1), float(row & 1)} * slide) * cell;

  const float shore = shore_distance(water.chart, rest);
  const vec2 air = rest - drift;
  const auto drawn = [&](float size) { return smoothstep(26 * size, 10 * size, distance); };  // finer would flicker
  const float gust = 0.6f * smooth_noise(1, air * (1 / 1300.0f)) * drawn(1300) +
                     0.6f * smooth_noise(2, {air.x * (1 / 330.0f), air.y * (1 / 210.0f)}) * drawn(260);
  const float cloud = smoothstep(-0.25f, 0.25f, smooth_noise(3, air * (1 / 1700.0f)) * drawn(1700) + 1.3f * clouds - 0.9f);
  vertices[i] = {bent(rest), water_point(water, rest, shore), shore, gust, 1 - cloud};
}

constexpr int FOAM_SIZE = 512;

// Foam thins into a net of threads round holes of many sizes, so it is thickest where the cells of Worley's noise meet.
// Two values a texel: that net, and soft blotches. Both tile.
TEAM_KERNEL(256) weave_foam(i64 row, float* pattern) {
  FOR_TEAM(column, FOAM_SIZE) {
    const vec2 at = vec2{float(column), float(row)} * (1.0f / FOAM_SIZE);
    const vec2 swirled = at + vec2{smooth_noise(4, at * 16, 16), smooth_noise(5, at * 16, 16)} * 0.016f;
    const auto net = [&](int cells) {
      const vec2 nearest = cell_distances<0>(cells, vec3{swirled.x, swirled.y, 0} * cells, cells);
      return 0.5f * nearest.x + 0.6f * exponential(4.5f * (nearest.x - nearest.y));
    };
    const float blotches = layered_noise(6, at * 8, 4, 0.62f, 8);
    pattern[2 * (row * FOAM_SIZE + column)] = net(16) + 0.75f * net(32) + 0.45f * net(64) + 0.45f * blotches;
    pattern[2 * (row * FOAM_SIZE + column) + 1] = blotches;
  }
}
