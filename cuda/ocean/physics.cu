// The Physics aspect: how ships move, and how the arrow keys change what they want.
#include "ocean/clearance.cuh"

// Speed and heading move towards their desired values, no faster than the type allows, and the ship moves on.
KERNEL move_ships(i64 ship, const Fleet& fleet, const Chart& chart, float dt) {
  const ShipType type = type_of(fleet, ship);
  const float wanted = clamp(fleet.desired_speed[ship], type.min_speed, type.max_speed);
  float speed = clamp(wanted, fleet.speed[ship] - type.acceleration * dt, fleet.speed[ship] + type.acceleration * dt);

  const float turn = wrap_angle(fleet.desired_heading[ship] - fleet.heading[ship]), most = type.turn_rate * dt;
  const float heading = fabsf(turn) <= most ? fleet.desired_heading[ship]
                                            : wrap_angle(fleet.heading[ship] + copysignf(most, turn));

  // 80 km out a float moves in steps of 8 mm, which would stop a slow ship: carry what is lost (Kahan summation).
  const vec2 from = fleet.position[ship], stride = direction(heading) * (speed * dt) + fleet.remainder[ship];
  const vec2 to = from + stride;
  if (greater(fabsf(to.x), fabsf(to.y)) <= sea_limit(chart, type) && clearance(chart, type, to) >= 0) {
    fleet.position[ship] = to;
    fleet.remainder[ship] = stride - (to - from);
  } else {
    speed = 0;  // aground, or at the edge: it can still turn, and leaves as soon as it faces open water
  }
  fleet.speed[ship] = speed;
  fleet.heading[ship] = heading;
}

// A ship turns the short way round, so a desired heading more than half a turn to port would swing it to starboard.
// A held key gets that far ahead in seconds, and must then wait for the ship.
constexpr float MOST_LEAD = 3.1f;  // rad

KERNEL steer_selected(i64 ship, const Fleet& fleet, float faster, float to_starboard) {
  if (!fleet.selected[ship]) return;
  const ShipType type = type_of(fleet, ship);
  fleet.desired_speed[ship] = clamp(fleet.desired_speed[ship] + faster, type.min_speed, type.max_speed);
  const float desired = fleet.desired_heading[ship], lead = wrap_angle(desired - fleet.heading[ship]);
  if (fabsf(lead + to_starboard) < MOST_LEAD) fleet.desired_heading[ship] = wrap_angle(desired + to_starboard);
}
