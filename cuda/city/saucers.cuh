// The saucers, which decide when everybody else does and fly straight in between.
#include "city/senses.cuh"

constexpr int MOST_SAUCERS = 5;
constexpr float SAUCER_SPEED = 36.0f;    // m/s
constexpr float SAUCER_RANGE = 120.0f;   // m at which it notices citizens
constexpr float SAUCER_SPACING = 70.0f;  // m that it keeps from other saucers and from the spire
constexpr float BEAM_RADIUS = 5.0f;      // m
constexpr int HULL = 400;                // hits that bring one down

// How long each mode lasts, in decisions.
constexpr int FIRST_CHARGE = 100;
constexpr int RECHARGE = 16;
constexpr int PATIENCE = 60;
constexpr int BEAM_TIME = 14;
constexpr int FALL_TIME = 24;

enum Mode : int { ABSENT, FALLING, CRUISING, HUNTING, BEAMING };

SHARED struct Saucer {
  vec2 place;     // at the last decision
  vec2 velocity;  // m/s since then
  vec2 waypoint;  // where it drifts to with nobody to chase
  Mode mode;
  int timer;  // decisions left in this mode
  int hits;
  int serial;  // how many came before it
};

SHARED struct Sky {
  Saucer* saucers;  // (MOST_SAUCERS)
  Spots haunts;     // where the crowd gathers
  vec2 spire;       // the Washington Monument, or its like
  bool has_spire;
};

// What one person does to another is left in the victim's slot, and takes effect in the walk that follows.
// Any number of attackers write the same value, so their order cannot matter.
enum Blow : u8 { UNHARMED, BEAMED, SHOT };

RULE void take_blow(Person& person, Blow& blow) {
  person.role = blow == SHOT ? DEAD : ZOMBIE, person.alarm = 0;
  blow = UNHARMED;
}

RULE bool is_flying(const Saucer& saucer) { return saucer.mode >= CRUISING; }

// The index of the nearest saucer within `range`, or -1.
RULE int saucer_near(const Sky& sky, vec2 place, float range) {
  int nearest = -1;
  float least = range * range;
  for (int k = 0; k < MOST_SAUCERS; ++k) {
    const vec2 offset = sky.saucers[k].place - place;
    if (is_flying(sky.saucers[k]) && dot(offset, offset) < least) nearest = k, least = dot(offset, offset);
  }
  return nearest;
}

RULE vec2 random_haunt(const Sky& sky, const Ground& ground, u32 bits) {
  return centre_of(ground, sky.haunts.texels[random_below(bits, sky.haunts.count)]);
}

// Lowers `least` to the nearest square in range that holds a citizen: its squared distance, row and column in one key.
RULE void scan_for_citizens(u64* least, const Senses& senses, const Grid& grid, vec2 place) {
  constexpr int REACH = int(SAUCER_RANGE / SQUARE), WORDS = 2 * REACH / 32 + 1;
  const Square home = square_at(grid, place);
  FOR_TEAM(k, (2 * REACH + 1) * WORDS) {
    const Square middle{greater(home.column - REACH + MARGIN, 0) + 32 * (k % WORDS), home.row - REACH + k / WORDS};
    u64 mine = ~0ull;
    u32 marks = middle.column < grid.columns + MARGIN ? marks_around(senses, grid, CITIZENS, middle) : 0;
    for (; marks; marks &= marks - 1) {
      const int column = middle.column + lowest_one(marks) - MARGIN;
      const int east = column - home.column, south = middle.row - home.row;
      const int squared = east * east + south * south;
      if (squared <= REACH * REACH) mine = lesser(mine, u64(squared) << 32 | u32(middle.row) << 16 | column);
    }
    if (mine != ~0ull) team_min(least, mine);
  }
}

// Moves a saucer from one mode to the next, and returns where it wants to be.
RULE vec2 pursue(Saucer& saucer, u64 in_range, Nearest close, Blow* blows, const Grid& grid) {
  const auto change = [&](Mode mode, int timer) { saucer.mode = mode, saucer.timer = timer; };
  if (saucer.hits >= HULL && is_flying(saucer)) change(FALLING, FALL_TIME);
  if (--saucer.timer <= 0) {
    if (saucer.mode == FALLING) change(ABSENT, 0);
    else if (saucer.mode == CRUISING) change(HUNTING, PATIENCE);
    else change(CRUISING, RECHARGE);
  }
  if (saucer.mode == CRUISING) return saucer.waypoint;
  if (saucer.mode != HUNTING) return saucer.place;
  if (close.slot == NOBODY) return in_range == ~0ull ? saucer.waypoint : place_of_sighting(grid, in_range);
  if (close.slot != SOMEBODY && close.squared < BEAM_RADIUS * BEAM_RADIUS) {
    blows[close.slot] = BEAMED;
    change(BEAMING, BEAM_TIME);
  }
  return close.place;
}

// Sets the velocity toward `wanted`, and bends it so that the saucer ends clear of the others and of the spire.
RULE void steer(const Sky& sky, int index, vec2 wanted) {
  Saucer& saucer = sky.saucers[index];
  const vec2 offset = wanted - saucer.place;
  const vec2 velocity = mix(saucer.velocity, normalise(offset) * lesser(length(offset), SAUCER_SPEED), 0.6f);
  vec2 next = saucer.place + velocity * DECISION_SECONDS;
  const auto keep_from = [&](vec2 other) {
    if (length(next - other) < SAUCER_SPACING) next = other + normalise(next - other + vec2{0.01f, 0}) * SAUCER_SPACING;
  };
  for (int k = 0; k < MOST_SAUCERS; ++k) {
    const Saucer& other = sky.saucers[k];
    if (k != index && is_flying(other)) keep_from(other.place + other.velocity * DECISION_SECONDS);
  }
  if (sky.has_spire) keep_from(sky.spire);
  saucer.velocity = (next - saucer.place) * (1 / DECISION_SECONDS);
}
