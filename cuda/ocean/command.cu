// The Command aspect: takes orders and keeps each ship's list of them. steering.cu carries them out.
#include "ocean/orders.cuh"
#include "ocean/traffic.cuh"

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
  if (fleet.selected[ship]) orders.pending[ship] = 0, *queue_of(orders, ship) = {BY_HAND};
}

// Whether the ship has done what its first order asks, or as much as it can.
RULE bool is_done(const Fleet& fleet, const Orders& orders, i64 ship, float dt) {
  const Order order = *queue_of(orders, ship);
  const ShipType type = type_of(fleet, ship);
  const float distance = length(goal_of(fleet, order) - fleet.position[ship]), speed = fleet.speed[ship];
  const bool last = orders.pending[ship] == 1;
  if (order.task == INTERCEPT) {  // as near as a pilot dares to come
    const float touching = radius_of(type) + radius_of(type_of(fleet, order.target));
    return distance < touching + greater(3 * BERTH, 2.5f * stopping_distance(type, fleet.speed[order.target]));
  }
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
    const u64 bits = random_bits(chart.seed, ship, 16 + ++orders.voyages[ship]);
    queue->place = next_port(chart, type_of(fleet, ship), fleet.position[ship], fleet.heading[ship], bits);
  } else if (queue->task == INTERCEPT && orders.pending[ship] == 1) {
    queue->task = FOLLOW;
  } else {
    const int left = --orders.pending[ship];
    for (int k = 0; k < left; ++k) queue[k] = queue[k + 1];
    if (left == 0) *queue = {HOLD, 0, queue->place};
  }
}

// Strikes off the orders that are done. A ship that has made way goes back once it has been left alone for a while.
KERNEL review_orders(i64 ship, const Fleet& fleet, const Orders& orders, const Chart& chart, float dt) {
  Order* first = queue_of(orders, ship);
  if (orders.pending[ship]) {
    if (is_done(fleet, orders, ship, dt)) finish_order(fleet, orders, chart, ship);
  } else if (first->task == HOLD && orders.displaced[ship] && (orders.stalled[ship] += dt) > 20) {
    *first = {MOVE, 0, first->place};
    orders.pending[ship] = 1;
    begin_next_order(orders, ship);
  }
}

// What the overlay and the camera need of one ship.
SHARED struct Report {
  vec2 position;
  float speed, desired_speed, heading, desired_heading;
  float to_go;   // m to the goal of its first order
  float room;    // m to spare from the shallows
  int pending;
  bool at_edge;  // of the sea
  bool displaced;
  Order order;
};

// Gathers a few ships' rows, so that the host needs just one copy.
KERNEL report_ships(i64 i, const Fleet& fleet, const Orders& orders, const Chart& chart, const int* ids,
                    Report* reports) {
  const int ship = ids[i];
  const Order order = *queue_of(orders, ship);
  const vec2 place = fleet.position[ship];
  const bool at_edge = greater(fabsf(place.x), fabsf(place.y)) > sea_limit(chart, type_of(fleet, ship)) - 1;
  reports[i] = {place, fleet.speed[ship], fleet.desired_speed[ship], fleet.heading[ship], fleet.desired_heading[ship],
                length(goal_of(fleet, order) - place), clearance(chart, type_of(fleet, ship), place),
                orders.pending[ship], at_edge, orders.displaced[ship] != 0, order};
}
