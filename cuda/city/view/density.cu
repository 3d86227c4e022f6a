// Counts people in a square window of the ground, for the heat map and for the glow that a crowd casts.
#include "city/people.cuh"
#include "half.cuh"

constexpr int BLUR_REACH = 3;  // cells

SHARED struct Window {
  vec2 corner;  // the least x and z
  float cells_per_metre;
  int cells;    // each way
  u32* counts;  // (cells, cells, ROLES)
};

SHARED struct Glows {
  vec3 colours[ROLES];  // the linear light that one person of each role casts
};

KERNEL count_people(i64 slot, const People& people, Window window) {
  const vec2 at = (people.places[slot] - window.corner) * window.cells_per_metre;
  if (at.x < 0 || at.y < 0 || at.x >= window.cells || at.y >= window.cells) return;
  atomic_add(window.counts + (int(at.y) * window.cells + int(at.x)) * ROLES + people.persons[slot].role, 1u);
}

// Each cell's light and its living people, for each square metre.
KERNEL light_cells(i64 cell, Window window, const Glows& glows, vec4* lit) {
  vec3 light{0, 0, 0};
  float living = 0;
  for (int role = 0; role < DEAD; ++role) {
    const float density = int(window.counts[cell * ROLES + role]) * window.cells_per_metre * window.cells_per_metre;
    light = light + glows.colours[role] * density, living += density;
  }
  lit[cell] = {light.x, light.y, light.z, living};
}

// A binomial blur along one axis, on which neighbours are `stride` cells apart and this one is number `at`.
RULE vec4 blurred(const vec4* cell, int at, int cells, int stride) {
  constexpr float SHARES[] = {20 / 64.0f, 15 / 64.0f, 6 / 64.0f, 1 / 64.0f};
  vec4 sum{0, 0, 0, 0};
  for (int away = -BLUR_REACH; away <= BLUR_REACH; ++away) {
    const vec4 there = cell[(clamp(at + away, 0, cells - 1) - at) * stride];
    const float share = SHARES[away < 0 ? -away : away];
    sum = {sum.x + there.x * share, sum.y + there.y * share, sum.z + there.z * share, sum.w + there.w * share};
  }
  return sum;
}

KERNEL blur_across(i64 cell, int cells, const vec4* lit, vec4* across) {
  across[cell] = blurred(lit + cell, int(cell) % cells, cells, 1);
}

KERNEL blur_down(i64 cell, int cells, const vec4* across, half* texels) {
  const vec4 sum = blurred(across + cell, int(cell) / cells, cells, cells);
  store_texel(texels, cell, sum.x, sum.y, sum.z, sum.w);
}
