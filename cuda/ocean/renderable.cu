// The Renderable aspect: turns a ship's position and heading into the pose that is drawn.
#include "ocean/pose.cuh"

constexpr float GRAVITY = 9.8f;

KERNEL pose_ships(i64 ship, const Fleet& fleet, const Poses& poses, float surface_height, float dt) {
  const ShipType type = type_of(fleet, ship);
  const float speed = fleet.speed[ship], heading = fleet.heading[ship];

  // Past a Froude number of about 1 a hull planes: it lifts its bow, and banks into turns where a ship leans out.
  const float planing = smoothstep(0.5f, 1.2f, speed / sqrtf(GRAVITY * type.length));
  const float turning = clamp(wrap_angle(fleet.desired_heading[ship] - heading), -type.turn_rate, type.turn_rate);
  const float lean = speed * turning / GRAVITY * mix(-0.6f, 0.35f, planing);
  const float heel = mix(poses.heel[ship], lean, lesser(dt * 5 / sqrtf(type.length), 1.0f));

  poses.heel[ship] = heel;
  poses.place[ship] = {fleet.position[ship].x, surface_height + 0.02f * type.length * planing, fleet.position[ship].y};
  const vec4 tilt = compose(rotation({0, 0, 1}, 0.07f * planing), rotation({1, 0, 0}, heel));
  poses.rotation[ship] = compose(facing(heading), tilt);
}
