// What is to be drawn of one moment of a battle. The picture is a function of this alone, so seeking needs no history.
#include "draw.cuh"
#include "random.cuh"
#include "tanks/shot.cuh"

// A round is acted out as `progress` runs from 0 to 1. All its shots leave together and land together.
constexpr float FIRING = 0.26f;  // the turrets have turned
constexpr float IMPACT = 0.56f;
constexpr float BLAST = 0.63f;  // the round's end, when tanks with no health left blow up
constexpr float HOLD = 0.76f;   // where a paused round stops, with all that happened in it on show
constexpr float BLAST_ROUNDS = 1.3f;  // how long an explosion lasts

// In the world a tank of size 1 fits a square of side 1.
constexpr float METRE = 0.108f;  // of the model
constexpr float GUN_HEIGHT = 0.235f;
constexpr float GUN_REACH = 0.6f;
constexpr float BAR_HEIGHT = 0.54f;

// How many points across a tank must look for each level of detail, in a battle of few tanks and in one of many.
TABLE float LEAST_POINTS[2][3] = {{130, 30, 4}, {220, 52, 11}};
constexpr int FEW_TANKS = 3000;
constexpr float LABEL_POINTS = 34.0f;

enum Level : i32 { FINE, MIDDLE, COARSE, DOT };
constexpr int LEVELS = 3;  // with a mesh. The meshes' bins are the hull at each level, and then the turret at each

constexpr int MOST_TRACERS = 160;
constexpr float MOST_OVERDRAW = 1.8f;  // roughly, how many times over fire and smoke may cover the picture
constexpr int MOST_LABELS = 1024;

// Within a bin the order of drawing is left to chance, so each holds only light, or paint that seldom overlaps.
enum StrokeBin : i32 { WRECK_DOTS, DOTS, TRACERS, LIGHTS, BAR_BACKS, BARS };
enum SpriteBin : i32 { SCORCH, GLOW, RING, SMOKE, FIRE };  // the first three lie on the ground
enum Counter : i32 { SHOTS_IN_VIEW, EFFECTS_AREA, LABELS, COUNTERS };

SHARED struct Plot {
  vec3 spot;
  float size;
  u32 paint;
};

SHARED struct Sprite {
  vec3 centre;
  float radius;
  vec3 colour;  // linear
  float opacity;
  float seed;
};

// A tank that is large enough on the screen to be given its number.
SHARED struct Label {
  vec2 seen;  // in points from the top left
  int tank, hits_taken;
};

SHARED struct Moment {
  Lens lens;
  i64 round;
  float progress, seconds;
  float detail;  // scales apparent sizes when a level of detail is chosen
  vec2 half_board;
  int tanks, full_health;
  int followed, winner;  // or NOBODY
  int beacons;           // whether the living are so few among the wrecks that they need marking
  u32 outcome_colours[4];
  const Plot* plots;
  const i64* last_round;
  const int* health;  // after the round
  const Shot* shots;
  const int* struck;
  int* counters;
  Label* labels;
  Bins meshes, strokes, sprites;
};

constexpr vec3 UPWARD{0, 1, 0};

RULE vec3 flat(vec2 way) { return {way.x, 0, way.y}; }
RULE vec3 above(const Plot& plot, float height) { return plot.spot + UPWARD * (height * plot.size); }
RULE u32 faded(u32 colour, float opacity) { return (colour & 0xFFFFFF) | u32(saturate01(opacity) * 255) << 24; }
RULE float luck(int tank, int purpose) { return random_unit(0, tank, purpose); }

RULE vec3 light_of(u32 colour) {
  const vec3 srgb = vec3{float(colour & 255), float(colour >> 8 & 255), float(colour >> 16 & 255)} * (1 / 255.0f);
  return {srgb.x * srgb.x, srgb.y * srgb.y, srgb.z * srgb.z};
}

RULE int aim_in(const Moment& moment, int tank, i64 round) { return int((tank + round) % moment.tanks); }
RULE bool in_view(const Moment& moment, int tank, float reach = 0.5f) {
  return sees(moment.lens, moment.plots[tank].spot, reach * moment.plots[tank].size);
}

RULE void add_dot(const Moment& moment, StrokeBin bin, vec3 at, u32 colour, float points, float glow, float softness) {
  append(moment.strokes, bin, Stroke{at, colour, at, colour, 0, points, glow, softness});
}

RULE void add_sprite(const Moment& moment, SpriteBin bin, vec3 at, float radius, vec3 colour, float opacity,
                     float seed = 0) {
  if (bin >= SMOKE) opacity *= smoothstep(6, 11, length(at - moment.lens.eye) / radius);  // or it would fill the view
  if (opacity > 0.01f) append(moment.sprites, bin, Sprite{at, radius, colour, lesser(opacity, 1.0f), seed});
}
