// The sea's mesh: square patches, small near the eye and ever larger toward the horizon, chosen and shaped each frame.
#include "draw.cuh"
#include "ocean/sea/noise.cuh"
#include "ocean/sea/water.cuh"

constexpr int MOST_PATCHES = 1024;
constexpr int PATCH_RANGE = 3;        // a patch is split in four when the eye is within this many of its widths
constexpr float SMALLEST_PATCH = 4.0f;  // m

// A square of the mesh, whose corner is at (column, row) · width.
SHARED struct Patch {
  float column, row;
  float width;  // m
};

SHARED struct Patches {
  Patch* list;  // (MOST_PATCHES), the smallest first
  int* counts;  // (2) of the fine ones, and of all. The rest are flat and seen edge on, and use every other vertex
  int cells;    // along a fine one
};

SHARED struct SeaVertex {
  vec2 tile_place;  // m, where the cascades are read
  vec3 position;    // m
  float shore;      // m from land
  float gust;       // -1 in a lull, 1 in a gust
  float sunshine;   // 0 under a cloud, 1 in the open
};

RULE bool is_split(const Patch& patch, vec3 eye) {
  const auto gap = [&](float at, float index) { return greater(fabsf(at / patch.width - index - 0.5f) - 0.5f, 0.0f); };
  return length(vec3{gap(eye.x, patch.column), eye.y / patch.width, gap(eye.z, patch.row)}) < PATCH_RANGE;
}

// Lists the leaves of a quadtree that are in view, within `reach`. Waves may move a patch by `margin`.
// There is no need to walk the tree: a leaf is a patch that is not split, though its parent is. One team does it all.
TEAM_KERNEL(256) choose_patches(i64 team, const Lens& lens, const Water& water, float reach, float margin,
                                Patches patches) {
  constexpr int ACROSS = 4 * PATCH_RANGE + 4;  // the columns or rows of one size that may be needed
  const vec3 eye{lens.eye.x, lens.eye.y - water.level, lens.eye.z};
  TEAM_SHARED int count;
  if (team_rank() == 0) count = 0;
  for (float width = SMALLEST_PATCH; width * PATCH_RANGE < reach; width *= 2) {
    team_sync();
    FOR_TEAM(k, ACROSS * ACROSS) {
      const Patch patch{floorf(eye.x / width) + (k % ACROSS - ACROSS / 2),
                        floorf(eye.z / width) + (k / ACROSS - ACROSS / 2), width};
      const Patch parent{floorf(patch.column / 2), floorf(patch.row / 2), 2 * width};
      const vec3 centre{(patch.column + 0.5f) * width, water.level, (patch.row + 0.5f) * width};
      if ((width > SMALLEST_PATCH && is_split(patch, eye)) || !is_split(parent, eye) ||
          !sees(lens, centre, 0.71f * width + margin))
        continue;
      const int at = team_add(&count, 1);
      if (at < MOST_PATCHES) patches.list[at] = patch;
    }
    team_sync();
    if (team_rank() == 0) {
      patches.counts[1] = lesser(count, MOST_PATCHES);
      if (width * PATCH_RANGE < water.tiles[0].reach + 20 * fabsf(eye.y)) patches.counts[0] = patches.counts[1];
    }
  }
}

// Fills a grid of (cells + 1)² vertices for each patch. Toward the far end of a patch's range its odd vertices slide
// onto the even ones, so it meets the next, coarser patch with no crack and replaces it with no jump.
KERNEL shape_patches(i64 i, const Water& water, Patches patches, vec2 drift, float clouds, SeaVertex* vertices) {
  const int cells = patches.cells, side = cells + 1, number = int(i) / (side * side);
  if (number >= patches.counts[1]) return;
  const int column = int(i) % side, row = int(i) / side % side;
  if (number >= patches.counts[0] && (column | row) & 1) return;
  const Patch patch = patches.list[number];
  const float cell = patch.width / cells, range = 2 * PATCH_RANGE * patch.width;
  const vec2 grid{patch.column * cells + column, patch.row * cells + row};
  const float distance = length(vec3{grid.x * cell, water.level, grid.y * cell} - water.eye);
  const float slide = saturate01((distance / range - 0.75f) / 0.23f);
  const vec2 rest = (grid - vec2{float(column & 1), float(row & 1)} * slide) * cell;

  // Where vertices are hundreds of metres apart, one that fell on land would smear sand over the open sea.
  const float spacing = distance / (PATCH_RANGE * cells);
  const float shore = mix(shore_distance(water.chart, rest), SHORE_REACH, smoothstep(220, 480, spacing));
  const vec2 air = rest - drift;
  const auto drawn = [&](float size) { return smoothstep(26 * size, 10 * size, distance); };  // finer would flicker
  const float gust = 0.6f * smooth_noise(1, air * (1 / 1300.0f)) * drawn(1300) +
                     0.7f * smooth_noise(2, {air.x * (1 / 330.0f), air.y * (1 / 210.0f)}) * drawn(260);
  const float cloud = smoothstep(-0.25f, 0.25f, smooth_noise(3, air * (1 / 1700.0f)) * drawn(1700) + 1.5f * clouds - 1);
  vertices[i] = {bent(rest), water_point(water, rest, shore), shore, gust, 1 - cloud};
}
