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
  const vec2 to = within_sea(chart, type, from + stride);
  if (clearance(chart, type, to) >= 0) {
    fleet.position[ship] = to;
    fleet.remainder[ship] = stride - (from + stride - from);
  } else {
    speed = 0;  // aground: it can still turn, and leaves as soon as it faces deeper water
  }
  fleet.speed[ship] = speed;
  fleet.heading[ship] = heading;
}

KERNEL steer_selected(i64 ship, const Fleet& fleet, float faster, float to_starboard) {
  if (!fleet.selected[ship]) return;
  const ShipType type = type_of(fleet, ship);
  fleet.desired_speed[ship] = clamp(fleet.desired_speed[ship] + faster, type.min_speed, type.max_speed);
  fleet.desired_heading[ship] = wrap_angle(fleet.desired_heading[ship] + to_starboard);
}
