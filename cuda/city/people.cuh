// The people of the city, and the numbers that they live by. Places are metres east (x) and south (y).
#include "grid.cuh"
#include "random.cuh"

constexpr float STEP_SECONDS = 0.125f;
constexpr int STEPS_PER_DECISION = 4;  // everybody looks round twice a second, about a person's reaction time
constexpr float DECISION_SECONDS = STEP_SECONDS * STEPS_PER_DECISION;
constexpr float SQUARE = 2.0f;  // the neighbour grid's width, and how far off a walker minds others
constexpr int GRAVES = 1024;    // spare cells, which keep the dead out of every search

// Three kinds of citizen, the zombie, three kinds of soldier, and the dead.
enum Role : u8 { TRAVELLER, WANDERER, FLEEING, ZOMBIE, MARCHING, GUARD, PATROL, DEAD, ROLES };

RULE bool is_citizen(Role role) { return role <= FLEEING; }
RULE bool is_soldier(Role role) { return role >= MARCHING && role <= PATROL; }

SHARED struct alignas(16) Person {
  vec2 velocity;  // m/s
  u32 id;
  Role role;
  u8 goal;   // the target that a traveller, a marching soldier or a guard makes for
  u8 aim;    // a bearing: the way that the person wants to go, or shoots
  u8 alarm;  // for how many more decisions a citizen flees, a zombie chases or a soldier fires
};

// Kept in cell order, so that neighbours are close in memory. A person's slot changes at every step; the id never does.
SHARED struct People {
  vec2* places;     // (count + padding)
  Person* persons;  // (count)
};

SHARED struct Rules {
  u64 seed;
  float speeds[16];  // m/s with room to move: for each role when calm, and then for each when alarmed
  float sight;       // m, for everybody on the ground
  int army_goal;     // the target that soldiers march to
};

// Directions are kept in a byte, which leaves a few values over for the flow fields.
constexpr int BEARINGS = 252;

RULE u8 bearing_of(vec2 way) {
  return u8(int(fmaf(arctangent(way.y, way.x), BEARINGS / TAU, BEARINGS + 0.5f)) % BEARINGS);
}
RULE float angle_of(u8 bearing) { return bearing * (TAU / BEARINGS); }
RULE u8 turned(u8 bearing, int by) { return u8((bearing + by + BEARINGS) % BEARINGS); }

// A number from -1 to 1 that stays with a person for life. Each `which`, from 0 to 3, gives another.
RULE float trait(u32 id, int which) { return i16(scramble(id + GOLDEN_RATIO) >> 16 * which) * (1.0f / 32768); }

RULE int cell_for(const Grid& grid, i64 slot, vec2 place, Role role) {
  return role == DEAD ? grid.cells + int(slot / 32 % GRAVES) : cell_at(grid, place);
}
