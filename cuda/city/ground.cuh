// The map as walkers know it: how far the nearest obstacle is, and which way each target lies.
#include "city/people.cuh"

constexpr float CLEARANCE_UNIT = 0.00390625f;  // m
constexpr float BODY_RADIUS = 0.2f;
constexpr int THERE = 254;   // in a flow field: at the target
constexpr int NO_WAY = 255;  // in a flow field: in or against an obstacle, or cut off

SHARED struct Ground {
  vec2 corner;  // the north-west one
  float texels_per_metre;
  int columns, rows;
  const i16* clearance;  // (rows, columns) the distance field; negative in obstacles, as the whole rim is
  const u8* flows;       // (targets, rows, columns) the bearing of the best way to each target
};

// Some texels to stand on, as row * columns + column.
SHARED struct Spots {
  const int* texels;
  int count;
};

RULE vec2 in_metres(const Ground& ground, float columns, float rows) {
  return vec2{columns, rows} * (1 / ground.texels_per_metre);
}

RULE vec2 centre_of(const Ground& ground, int texel) {
  return ground.corner + in_metres(ground, texel % ground.columns + 0.5f, texel / ground.columns + 0.5f);
}

struct Wall {
  float distance;
  vec2 away;  // not of unit length
};

// The distance field between its texels.
RULE Wall wall_near(const Ground& ground, vec2 place) {
  const vec2 at = (place - ground.corner) * ground.texels_per_metre;
  const float x = clamp(at.x - 0.5f, 0.0f, ground.columns - 1.01f), y = clamp(at.y - 0.5f, 0.0f, ground.rows - 1.01f);
  const i16* texel = ground.clearance + int(y) * ground.columns + int(x);
  const float a = texel[0], b = texel[1], c = texel[ground.columns], d = texel[ground.columns + 1];
  const float across = x - floorf(x), down = y - floorf(y), north = mix(a, b, across), south = mix(c, d, across);
  return {mix(north, south, down) * CLEARANCE_UNIT, {mix(b - a, d - c, down), south - north}};
}

// Nobody is ever off the map, so `place` needs no clamping.
RULE int texel_at(const Ground& ground, vec2 place) {
  const vec2 at = (place - ground.corner) * ground.texels_per_metre;
  return int(at.y) * ground.columns + int(at.x);
}

RULE int flow_index(const Ground& ground, int target, vec2 place) {
  return target * ground.rows * ground.columns + texel_at(ground, place);
}

RULE u8 flow_at(const Ground& ground, int target, vec2 place) { return ground.flows[flow_index(ground, target, place)]; }

// At a corner the field can be over three times as steep as a true distance, so only this share of it is surely free.
constexpr float SURELY_FREE = 0.29f;

// Where a step ends. Near a wall it is taken in pieces too short to cross one, and each slides along what it meets.
// `velocity` is left as what came of it.
RULE vec2 slide(const Ground& ground, vec2 from, float clearance, vec2& velocity) {
  constexpr float PIECE = 0.5f * BODY_RADIUS, SQUEEZED = 0.75f * BODY_RADIUS;
  const float distance = length(velocity) * STEP_SECONDS;
  if (distance < (clearance - BODY_RADIUS) * SURELY_FREE) return from + velocity * STEP_SECONDS;
  const int pieces = int(distance * (1 / PIECE)) + 1;
  const vec2 piece = velocity * (STEP_SECONDS / pieces);
  vec2 place = from;
  for (int done = 0; done < pieces; ++done) {
    vec2 next = place + piece;
    Wall wall = wall_near(ground, next);
    // In a nook, the way out of one wall leads into another, so it can take a few tries.
    for (int tries = 0; tries < 4 && wall.distance < (tries ? SQUEEZED : BODY_RADIUS); ++tries) {
      next = next + normalise(wall.away) * lesser(BODY_RADIUS - wall.distance, SQUEEZED);
      wall = wall_near(ground, next);
    }
    if (wall.distance < SQUEEZED) break;
    place = next;
  }
  velocity = (place - from) * (1 / STEP_SECONDS);
  return place;
}

// Whether nothing stands between two places. It leaps by the distance field, and gives up along a wall's face.
RULE bool in_view(const Ground& ground, vec2 from, vec2 to) {
  const vec2 way = normalise(to - from);
  float left = length(to - from);
  for (int leap = 0; leap < 12; ++leap) {
    const float clearance = wall_near(ground, to - way * left).distance;
    if (clearance <= 0) return false;
    left -= greater(clearance, BODY_RADIUS);
    if (left <= 0) return true;
  }
  return false;
}
