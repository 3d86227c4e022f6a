// What ships have been told to do.
#include "ocean/fleet.cuh"

constexpr int MOST_ORDERS = 8;  // for one ship

enum Task : int {
  BY_HAND,    // no order is pending: it keeps the speed and heading that it was last given
  HOLD,       // no order is pending: it lies at `place`, but makes way for ships that cannot go round it
  MOVE,       // go to `place` and stop
  INTERCEPT,  // meet the ship `target` as soon as possible
  FOLLOW,     // keep station at `place`, measured ahead and to starboard of the ship `target`
  ROAM,       // go to `place`, then think of another
};

SHARED struct Order {
  Task task;
  int target;  // a ship
  vec2 place;
};

SHARED struct Orders {
  int count;
  Order* queue;     // (count, MOST_ORDERS) the one being carried out comes first
  u8* pending;      // (count) how many of them are in use
  float* nearest;   // (count) m, the closest the ship has yet come to its present goal
  float* stalled;   // (count) s since that last improved
  float* veer;      // (count) rad to starboard that a boxed-in ship aims, to find its way out
  int* voyages;     // (count) how many a roaming ship has begun
  u8* displaced;    // (count) 1 if it has left its place to make way
};

RULE Order* queue_of(const Orders& orders, i64 ship) { return orders.queue + ship * MOST_ORDERS; }

RULE void begin_next_order(const Orders& orders, i64 ship) {
  orders.nearest[ship] = 1e9f;
  orders.stalled[ship] = orders.veer[ship] = 0;
  orders.displaced[ship] = 0;
}

// Where an order leads at this moment.
RULE vec2 goal_of(const Fleet& fleet, const Order& order) {
  if (order.task == INTERCEPT) return fleet.position[order.target];
  if (order.task != FOLLOW) return order.place;
  const vec2 ahead = direction(fleet.heading[order.target]);
  return fleet.position[order.target] + ahead * order.place.x + right_of(ahead) * order.place.y;
}

// Where a ship at `from`, going at `speed`, meets a target that holds its course. That is after the least t > 0 with
// |offset + velocity·t| = speed·t. If there is none, aim at where the target will be after covering the gap.
RULE vec2 meeting_place(vec2 from, float speed, vec2 target, vec2 velocity) {
  const vec2 offset = target - from;
  const float a = dot(velocity, velocity) - speed * speed, b = dot(offset, velocity), c = dot(offset, offset);
  const float discriminant = b * b - a * c, divisor = sqrtf(greater(discriminant, 0.0f)) - b;
  const float direct = sqrtf(c) / speed;
  return target + velocity * (discriminant >= 0 && divisor > 0 ? lesser(c / divisor, 8 * direct) : direct);
}
