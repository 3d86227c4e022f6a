// Keeps the ships' trails.
#include "ocean/sea/trails.cuh"

// Ships from `first_new` on have no past yet, and are given one: they have come in a straight line.
KERNEL mark_trails(i64 ship, Trails trails, const Fleet& fleet, i64 step, int first_new) {
  const ShipType type = type_of(fleet, ship);
  const int between = steps_between_marks(type), since = step % between;
  const int marks = ship >= first_new ? TRAIL_MARKS : since == 0;
  for (int back = 0; back < marks; ++back) {
    const float age = (since + back * between) * trails.step_seconds;
    const vec2 position = fleet.position[ship] - velocity_of(fleet, ship) * age;
    mark_of(trails, ship, type, step, back) = {position, fleet.heading[ship], fleet.speed[ship]};
  }
}
