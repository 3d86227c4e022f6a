// The shape of the water in this frame. The sea's mesh and the ships that float on it both come from these rules.
#include "ocean/islands.cuh"

constexpr int CASCADES = 3;  // tiles of waves, from the swell down to the ripples

// How one cascade's tile lies on the sea. Each is turned its own way, so that their repeats never line up.
SHARED struct Tile {
  vec2 axis;    // the unit direction of its rows
  float width;  // m
  float reach;  // m from the eye; farther away the mesh is too coarse for these waves, and only the shading has them
};

SHARED struct Water {
  Chart chart;
  Tile tiles[CASCADES];
  const vec4* shifts;  // (CASCADES, size, size) how the water moves along x, y and z, in m; and its foam
  int size;            // a power of two
  float level;         // m, the height of still water
  vec3 eye;
};

// The place in the tiles that a place on the sea shows. Bending one against the other slowly hides the repeats.
RULE vec2 bent(vec2 at) {
  return at + vec2{95 * sine(0.0019f * at.y + 0.0007f * at.x) + 260 * sine(0.00043f * at.y - 0.00029f * at.x + 2),
                   95 * sine(0.0017f * at.x - 0.0008f * at.y) + 260 * sine(0.00047f * at.x + 0.00023f * at.y + 5)};
}

// How much of the open sea's wave height is left this far from the shore.
RULE float shelter(float shore) { return mix(0.1f, 1, smoothstep(0, 260, shore)); }

// One cascade at `at`: how it moves the water along x, y and z, and its foam.
RULE vec4 tile_sample(const Water& water, int cascade, vec2 at) {
  const Tile tile = water.tiles[cascade];
  const vec2 texel = vec2{dot(tile.axis, at), cross(tile.axis, at)} * (water.size / tile.width) - vec2{0.5f, 0.5f};
  const vec2 corner{floorf(texel.x), floorf(texel.y)}, share = texel - corner;
  const auto read = [&](int right, int down) {
    const int column = (int(corner.x) + right) & (water.size - 1), row = (int(corner.y) + down) & (water.size - 1);
    return water.shifts[(cascade * water.size + row) * water.size + column];
  };
  const auto blend = [](vec4 a, vec4 b, float t) {
    return vec4{mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t), mix(a.w, b.w, t)};
  };
  return blend(blend(read(0, 0), read(1, 0), share.x), blend(read(0, 1), read(1, 1), share.x), share.y);
}

// Where the waves have carried the water that rests at `rest`, which is `shore` metres from land.
RULE vec3 water_point(const Water& water, vec2 rest, float shore) {
  const vec3 still{rest.x, water.level, rest.y};
  const float distance = length(still - water.eye);
  const vec2 at = bent(rest);
  vec3 shift{};
  for (int cascade = 0; cascade < CASCADES; ++cascade) {
    const float reach = water.tiles[cascade].reach;
    if (distance >= reach) break;
    const vec4 sample = tile_sample(water, cascade, at);
    shift = shift + vec3{sample.x, sample.y, sample.z} * smoothstep(reach, 0.5f * reach, distance);
  }
  return still + shift * shelter(shore);
}

// The height of the water at `place`. Waves also move water sideways, so first find which water has come here.
RULE float water_height(const Water& water, vec2 place) {
  const float shore = shore_distance(water.chart, place);
  vec2 rest = place;
  vec3 point;
  for (int attempt = 0; attempt < 3; ++attempt) {
    point = water_point(water, rest, shore);
    rest = rest + place - vec2{point.x, point.z};
  }
  return point.y;
}
