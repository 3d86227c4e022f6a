// The Command aspect: takes orders, and turns each ship's first order into a desired speed and heading.
#include "grid.cuh"
#include "ocean/orders.cuh"
#include "ocean/pilot.cuh"

constexpr float PATIENCE = 0.6f;  // s without progress for each metre still to go; after that a ship stops where it is

// Gives ship ids[i] its order, after those it has if `queued`. `refused` counts the ships whose queues were full.
KERNEL give_orders(i64 i, const Fleet& fleet, const Orders& orders, const Chart& chart, const int* ids,
                   const Order* given, bool queued, int* refused) {
  const int ship = ids[i];
  const int slot = queued && queue_of(orders, ship)->task != ROAM ? orders.pending[ship] : 0;
  if (slot == MOST_ORDERS) return void(atomic_add(refused, 1));
  Order order = given[i];
  if (order.task == MOVE) order.place = anchorage(chart, type_of(fleet, ship), order.place);
  queue_of(orders, ship)[slot] = order;
  orders.pending[ship] = slot + 1;
  if (slot == 0) begin_next_order(orders, ship);
}

KERNEL release_selected(i64 ship, const Fleet& fleet, const Orders& orders) {
  if (fleet.selected[ship]) orders.pending[ship] = 0;
}

// Whether the ship has done what its first order asks, or as much as it can.
RULE bool is_done(const Fleet& fleet, const Orders& orders, i64 ship, float dt) {
  const Order order = *queue_of(orders, ship);
  const ShipType type = type_of(fleet, ship);
  const float distance = length(goal_of(fleet, order) - fleet.position[ship]), speed = fleet.speed[ship];
  const bool last = orders.pending[ship] == 1;
  if (order.task == INTERCEPT) return distance < radius_of(type) + radius_of(type_of(fleet, order.target)) + 3 * BERTH;
  if (order.task == FOLLOW) return !last && distance < type.length + BERTH;

  const bool progress = distance < orders.nearest[ship] - 5;
  if (progress) orders.nearest[ship] = distance;
  orders.stalled[ship] = progress ? 0 : orders.stalled[ship] + dt;
  if (orders.stalled[ship] > 20 + PI / type.turn_rate + PATIENCE * distance) return true;
  if (order.task == ROAM) return distance < 400;
  return last ? distance < 4 + 0.1f * type.length : distance < 20 + 0.5f * speed / type.turn_rate;  // cuts the corner
}

RULE void finish_order(const Fleet& fleet, const Orders& orders, const Chart& chart, i64 ship) {
  Order* queue = queue_of(orders, ship);
  begin_next_order(orders, ship);
  if (queue->task == ROAM) {
    const u64 bits = random_bits(chart.seed, ship, 16 + ++queue->target);
    queue->place = next_port(chart, type_of(fleet, ship), fleet.position[ship], fleet.heading[ship], bits);
  } else if (queue->task == INTERCEPT && orders.pending[ship] == 1) {
    queue->task = FOLLOW;
  } else {
    const int left = --orders.pending[ship];
    for (int k = 0; k < left; ++k) queue[k] = queue[k + 1];
    if (left == 0) fleet.desired_speed[ship] = 0, fleet.desired_heading[ship] = fleet.heading[ship];
  }
}

// Where to aim and how fast to go, if nothing were in the way.
struct Course {
  vec2 aim;
  float speed;
};

RULE Course plan_course(const Fleet& fleet, const Orders& orders, i64 ship) {
  const Order order = *queue_of(orders, ship);
  const ShipType type = type_of(fleet, ship);
  const vec2 place = fleet.position[ship], goal = goal_of(fleet, order);
  const float distance = length(goal - place), arriving = stopping_speed(type, 0.7f * distance);
  if (order.task == ROAM) return {goal, type.max_speed * mix(0.5f, 0.85f, random_unit(0, ship, order.target))};
  if (order.task == MOVE) return {goal, orders.pending[ship] > 1 ? type.max_speed : lesser(arriving, type.max_speed)};

  const vec2 velocity = velocity_of(fleet, order.target);
  const vec2 meeting = meeting_place(place, type.max_speed, goal, velocity);
  if (order.task == INTERCEPT || distance > 600) return {meeting, type.max_speed};
  // Near its station a follower takes the leader's velocity, plus a gentle drift towards the station.
  const vec2 wanted = velocity + normalise(goal - place) * lesser(arriving, 0.5f * distance * lesser(type.turn_rate, 0.4f));
  if (length(wanted) < 1) return {place + direction(fleet.heading[order.target]) * 100, 0};
  return {place + wanted * 20, lesser(length(wanted), type.max_speed)};
}

// It reads other ships' positions and velocities but writes only its own wishes, so the order of threads is nothing.
KERNEL steer_ships(i64 ship, const Fleet& fleet, const Orders& orders, const Chart& chart, const Grid& grid,
                   const int* items, float dt) {
  if (orders.pending[ship] && is_done(fleet, orders, ship, dt)) finish_order(fleet, orders, chart, ship);
  if (!orders.pending[ship]) return;
  const Order order = *queue_of(orders, ship);
  const ShipType type = type_of(fleet, ship);
  const Course course = plan_course(fleet, orders, ship);
  const float heading = fleet.heading[ship];
  const vec2 place = fleet.position[ship], aim = within_sea(chart, type, course.aim);
  const vec2 way = way_round_islands(chart, type, place, aim);
  const float distance = length(aim - place);

  Pilot pilot{type, place, direction(heading), arctangent(way.y, way.x) + orders.veer[ship], greater(course.speed, 2.0f)};
  begin_watch(pilot, distance);
  for_each_near(grid, place, [&](int slot) {
    const int other = items[slot];
    const vec2 offset = fleet.position[other] - place;
    if (other == ship || dot(offset, offset) > LOOKOUT * LOOKOUT) return;
    const vec2 velocity = velocity_of(fleet, other);
    const float touching = radius_of(type) + radius_of(type_of(fleet, other));
    if (order.task != INTERCEPT || other != order.target) avoid(pilot, offset, velocity, touching + BERTH);
    give_room(pilot, offset, velocity, length(offset) - touching - 0.25f * BERTH);
  });
  const Island here = island_at(chart, place), next = island_at(chart, place + pilot.bow * SHORE_REACH);
  watch_island(pilot, here, aim);
  if (next.key != here.key) watch_island(pilot, next, aim);

  // A ship that is boxed in aims more and more to starboard, so a jam unwinds from its edge like a roundabout.
  const bool boxed_in = pilot.safe_speed < 0.2f * course.speed;
  orders.veer[ship] = clamp(orders.veer[ship] + dt * (boxed_in ? 0.04f : -0.025f), 0.0f, 2.8f);

  // Slow for a sharp turn, and enough that the goal is outside the turning circle: otherwise a ship would orbit it.
  const float wanted = best_heading(pilot, heading), turn = fabsf(wrap_angle(wanted - heading));
  const float turning_speed = 0.7f * type.turn_rate * distance / greater(2 * turn, 0.01f);
  const float speed = lesser(course.speed * mix(1, 0.35f, smoothstep(0.4f, 1.8f, turn)), turning_speed);
  fleet.desired_heading[ship] = wanted;
  fleet.desired_speed[ship] = clamp(lesser(speed, pilot.safe_speed), type.min_speed, type.max_speed);
}

// What the overlay shows of one ship.
SHARED struct Report {
  float speed, desired_speed, heading, desired_heading;
  float to_go;   // m to the goal of its first order
  float room;    // m to spare from the shallows
  int pending;
  Order order;
};

// Gathers a few ships' rows, so that the host needs just one copy.
KERNEL report_ships(i64 i, const Fleet& fleet, const Orders& orders, const Chart& chart, const int* ids, Report* reports) {
  const int ship = ids[i];
  const Order order = *queue_of(orders, ship);
  const vec2 place = fleet.position[ship];
  reports[i] = {fleet.speed[ship], fleet.desired_speed[ship], fleet.heading[ship], fleet.desired_heading[ship],
                length(goal_of(fleet, order) - place), clearance(chart, type_of(fleet, ship), place),
                orders.pending[ship], order};
}
