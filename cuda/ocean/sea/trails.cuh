// Where each ship has lately been: a ring of marks, from which its wake is drawn.
#include "ocean/fleet.cuh"

constexpr int TRAIL_MARKS = 32;  // a power of two
constexpr int TRAIL_STEPS = 24;  // between a boat's marks. Ships turn more slowly, and mark every few times

SHARED struct Mark {
  vec2 position;  // m, amidships
  float heading;  // rad
  float speed;    // m/s
};

SHARED struct Trails {
  Mark* marks;  // (count, TRAIL_MARKS)
  int count;
  float step_seconds;
};

RULE int steps_between_marks(const ShipType& type) { return TRAIL_STEPS * clamp(int(type.length / 26) + 1, 1, 7); }

// The mark that was made `back` marks before the latest one at `step`.
RULE Mark& mark_of(const Trails& trails, i64 ship, const ShipType& type, i64 step, int back) {
  return trails.marks[ship * TRAIL_MARKS + ((step / steps_between_marks(type) - back) & (TRAIL_MARKS - 1))];
}
