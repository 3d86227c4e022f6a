// Where the land lies. There is no map: the plane is cut into square tiles, and a hash of each tile says whether it
// holds an island and what that is like. So a sea of any width costs no memory, and is the same everywhere.
#include "random.cuh"
#include "vector.cuh"

constexpr float ISLAND_TILE = 2500.0f;  // m; four tiles meet at the origin
constexpr float SHORE_REACH = 400.0f;   // m; distances to the shore stop growing here, before they leave their tile
constexpr float HOME_WATERS = 5000.0f;  // m each way from the origin; the smallest sea

SHARED struct Chart {
  u64 seed;
  float half_width;    // m; ships keep both x and z within this of the origin
  float island_share;  // of the tiles, 0 to 1
};

struct Island {
  vec2 centre;
  float radius;  // m; all its land is within this of the centre. 0 in a tile of open water
  u64 key;       // random bits of its own
};

// The island of the tile that `place` is in.
RULE Island island_at(const Chart& chart, vec2 place) {
  // Beyond home waters each column of tiles slides along z by an amount of its own, or islands would lie in rows.
  const bool away = greater(fabsf(place.x), fabsf(place.y)) >= HOME_WATERS;
  const float column = floorf(place.x * (1 / ISLAND_TILE));
  const float slide = away ? random_unit(chart.seed, u32(int(column)), 0x511D) : 0;
  const float row = floorf(place.y * (1 / ISLAND_TILE) - slide);
  const u64 key = random_bits(chart.seed, u32(int(column)) | u64(u32(int(row))) << 32, 0x151A + away);
  const u64 more = scramble(key);
  const float radius = mix(380, 800, unit_float(key >> 32));
  const vec2 offset{2 * unit_float(more) - 1, 2 * unit_float(more >> 32) - 1};
  const float reach = radius + SHORE_REACH;
  const vec2 centre = vec2{column + 0.5f, row + slide + 0.5f} * ISLAND_TILE + offset * (ISLAND_TILE / 2 - reach);
  // A tile that has slid may overlap home waters or the sea's edge, and neither may cut an island.
  const bool cut = away && (fabsf(fabsf(centre.y) - chart.half_width) < reach ||
                            (fabsf(centre.x) < HOME_WATERS && fabsf(centre.y) < HOME_WATERS + reach));
  return {centre, unit_float(key) < chart.island_share && !cut ? radius : 0, key};
}

// Smooth noise between -1 and 1 that changes over a distance of about 1.
RULE float coast_noise(u32 key, vec2 at) {
  const vec2 cell{floorf(at.x), floorf(at.y)};
  float corners[4];
  for (int k = 0; k < 4; ++k) {
    u32 bits = key + u32(int(cell.x) + (k & 1)) * 0x9E3779B1u + u32(int(cell.y) + (k >> 1)) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    corners[k] = unit_float((bits ^ bits >> 13) * 0x297A2D39u);
  }
  const float across = smoothstep(0, 1, at.x - cell.x), down = smoothstep(0, 1, at.y - cell.y);
  return 2 * mix(mix(corners[0], corners[1], across), mix(corners[2], corners[3], across), down) - 1;
}

// About how far `place` is from the island's shore, in metres; negative on land. Its zero *is* the coastline.
// The coast is an oval pushed in and out by four sizes of noise, which make bays, headlands and coves.
RULE float shore_distance(const Island& island, vec2 place) {
  const vec2 offset = place - island.centre;
  const float outside = length(offset) - island.radius;
  if (island.radius == 0 || outside >= SHORE_REACH) return SHORE_REACH;
  const vec2 axis = direction(float(int(island.key & 255)));
  vec2 at = vec2{dot(offset, axis), cross(offset, axis)} * (1 / island.radius);
  float distance = length(vec2{at.x * 0.85f, at.y * 1.15f}) - 0.6f, height = 0.28f;
  at = at * 2.1f;
  for (int octave = 0; octave < 4; ++octave) {
    distance += height * coast_noise(u32(island.key >> 8) + octave, at);
    at = vec2{at.x * 1.7f - at.y * 1.3f, at.x * 1.3f + at.y * 1.7f};  // finer, and turned so that no grid shows
    height *= 0.43f;
  }
  return lesser(greater(distance * island.radius, outside), SHORE_REACH);
}

RULE float shore_distance(const Chart& chart, vec2 place) { return shore_distance(island_at(chart, place), place); }
