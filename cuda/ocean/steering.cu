// Turns each ship's first order into a desired speed and heading.
//
// A ship reads its neighbours' positions, velocities and tasks, and writes none of those. It combines them only by
// least and greatest. So neither the order of the threads nor that of the neighbours can change the result.
#include "ocean/evasion.cuh"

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
  if (order.task == ROAM) return {goal, type.max_speed * mix(0.5f, 0.85f, random_unit(0, ship, orders.voyages[ship]))};
  if (order.task == MOVE) return {goal, orders.pending[ship] > 1 ? type.max_speed : lesser(arriving, type.max_speed)};

  const vec2 velocity = velocity_of(fleet, order.target);
  const vec2 meeting = meeting_place(place, type.max_speed, goal, velocity);
  if (order.task == INTERCEPT || distance > 600) return {meeting, type.max_speed};
  // Near its station a follower takes the leader's velocity, plus a gentle drift towards the station.
  const float drift = lesser(arriving, 0.5f * distance * lesser(type.turn_rate, 0.4f));
  const vec2 wanted = velocity + normalise(goal - place) * drift;
  if (length(wanted) < 1) return {place + direction(fleet.heading[order.target]) * 100, 0};
  return {place + wanted * 20, lesser(length(wanted), type.max_speed)};
}

// For a ship that is holding: a step out of the path of the nearest ship that bears down on it, if that one is
// larger or will not yield.
RULE Course make_way(const Fleet& fleet, const Orders& orders, const Chart& chart, const Grid& grid, const int* items,
                     i64 ship) {
  const ShipType type = type_of(fleet, ship);
  const vec2 place = fleet.position[ship];
  u64 nearest = ~0ull;  // the distance above the id, so that ties go to the lower id
  for_each_near(grid, place, [&](int slot) {
    const int other = items[slot];
    const float speed = fleet.speed[other], touching = radius_of(type) + radius_of(type_of(fleet, other));
    const bool larger = type_of(fleet, other).length > type.length && (orders.pending[other] || speed > 1);
    if (!larger && !stands_on(fleet, orders, other)) return;
    const vec2 offset = place - fleet.position[other], bow = direction(fleet.heading[other]);
    const float ahead = dot(offset, bow);
    if (ahead > 0 && ahead < touching + 2 * BERTH + 10 * speed && fabsf(cross(bow, offset)) < touching + 0.5f * BERTH)
      nearest = lesser(nearest, u64(bits_of(ahead)) << 32 | other);
  });
  if (nearest == ~0ull) return {place, 0};
  const vec2 offset = place - fleet.position[u32(nearest)], bow = direction(fleet.heading[u32(nearest)]);
  vec2 aside = right_of(bow) * (cross(bow, offset) < 0 ? -1 : 1);
  // With no room on the nearer side it would be driven along the shore, so it takes the other.
  const float lane = radius_of(type) + radius_of(type_of(fleet, u32(nearest))) + BERTH;
  const vec2 refuge = place + aside * (lane - dot(offset, aside));
  if (length(anchorage(chart, type, refuge) - refuge) > 0) aside = aside * -1;
  return {place + aside * 300, 0.6f * type.max_speed};
}

constexpr float LEAST_GAP = 0.25f * BERTH;  // m left between two ships' circles once both have stopped
constexpr float WILL_MOVE = 0.3f;           // the weight of the danger from a ship that is going to make way

RULE void watch_ship(Pilot& pilot, const Fleet& fleet, const Orders& orders, const Order& order, int other) {
  const vec2 offset = fleet.position[other] - pilot.place;
  if (dot(offset, offset) > LOOKOUT * LOOKOUT) return;
  const ShipType type = type_of(fleet, other);
  const vec2 velocity = velocity_of(fleet, other);
  const float touching = radius_of(pilot.type) + radius_of(type), speed = fleet.speed[other];
  const bool makes_way = type.length < pilot.type.length && queue_of(orders, other)->task == HOLD;
  // A hunter must not shy from its target. Nor must a ship that makes way flee ahead of the one it makes way for.
  const bool shunned = order.task == HOLD ? type.length <= pilot.type.length || speed < 1
                                          : order.task != INTERCEPT || other != order.target;

  // Nobody cuts across the bow of a ship that is slower to stop.
  const float caution = 0.5f * (stopping_distance(type, speed) - stopping_distance(pilot.type, speed));
  const float berth = speed < AT_REST ? 0.5f * BERTH : BERTH;  // or an anchorage would be a wall
  if (shunned) avoid(pilot, offset, velocity, touching + berth, makes_way ? WILL_MOVE : 1);
  if (caution > BERTH && shunned) avoid(pilot, offset + normalise(velocity) * caution, velocity, touching + BERTH);

  // Be able to stop for it, whether it brakes now or first sails on for a while.
  const vec2 soonest = offset + normalise(velocity) * (0.5f * stopping_distance(type, speed));
  const float seconds_to_stop = pilot.speed / pilot.type.acceleration;
  for (int k = 0; k < 3; ++k) {
    const vec2 later = soonest + velocity * (0.3f * k * seconds_to_stop);
    give_room(pilot, later, length(later) - touching - LEAST_GAP);
  }
  if (dot(offset, velocity) < 0 || length(offset) < touching + BERTH)
    give_room(pilot, offset, length(offset) - touching - LEAST_GAP);
}

// Ships are taken in the grid's order, so that threads side by side read the same neighbours and the same island.
KERNEL steer_ships(i64 own_slot, const Fleet& fleet, const Orders& orders, const Chart& chart, const Grid& grid,
                   const int* items, float dt) {
  const int ship = items[own_slot];
  const Order order = *queue_of(orders, ship);
  if (order.task == BY_HAND) return;
  const float heading = fleet.heading[ship];
  const Course course =
      order.task == HOLD ? make_way(fleet, orders, chart, grid, items, ship) : plan_course(fleet, orders, ship);
  if (order.task == HOLD) {
    fleet.desired_speed[ship] = 0, fleet.desired_heading[ship] = heading;
    if (course.speed == 0) return;
    orders.displaced[ship] = 1, orders.stalled[ship] = 0;
  }
  const ShipType type = type_of(fleet, ship);
  const vec2 place = fleet.position[ship], aim = within_sea(chart, type, course.aim);
  const vec2 way = way_round_islands(chart, type, place, aim);
  const float distance = length(aim - place);

  const float bearing = arctangent(way.y, way.x) + orders.veer[ship];
  const float pace = greater(course.speed, 2.0f);
  Pilot pilot{type, place, direction(heading), heading, fleet.speed[ship], bearing, pace};
  begin_watch(pilot, distance);
  const Island here = island_at(chart, place), next = island_at(chart, place + pilot.bow * SHORE_REACH);
  watch_island(pilot, here, aim);
  if (next.key != here.key) watch_island(pilot, next, aim);
  watch_edge(pilot, sea_limit(chart, type), distance);
  const float fastest = pilot.safe_speed;  // that the land allows
  bool wary = false;
  for_each_near(grid, place, [&](int slot) {
    if (items[slot] != ship) watch_ship(pilot, fleet, orders, order, items[slot]);
    wary |= stands_on(fleet, orders, items[slot]);
  });

  // A ship that is boxed in aims more and more to starboard, so a jam unwinds from its edge like a roundabout.
  const bool boxed_in = pilot.safe_speed < 0.15f * course.speed || (pilot.speed == 0 && fleet.desired_speed[ship] > 0);
  const float veer = orders.veer[ship], rate = dt * lesser(0.5f * type.turn_rate, 0.1f);
  orders.veer[ship] = wrap_angle(boxed_in ? veer + rate : veer - clamp(veer, -0.5f * rate, 0.5f * rate));

  // Slow for a sharp turn or a long way round, and enough that the goal is outside the turning circle.
  // Otherwise a ship would orbit it.
  const float wanted = best_heading(pilot), turn = fabsf(wrap_angle(wanted - heading));
  const float turning_speed = 0.7f * type.turn_rate * distance / greater(2 * turn, 0.01f);
  const bool chasing = order.task == INTERCEPT || order.task == FOLLOW;  // to dawdle then is to fall behind
  const float astray = chasing ? turn : greater(turn, fabsf(wrap_angle(wanted - bearing)));
  const float speed = lesser(course.speed * mix(1, 0.3f, smoothstep(0.4f, 1.6f, astray)), turning_speed);
  Helm helm{wanted, lesser(speed, pilot.safe_speed)};
  if (wary) helm = evade(pilot, helm, fastest, fleet, orders, grid, items, ship);
  fleet.desired_heading[ship] = helm.heading;
  fleet.desired_speed[ship] = clamp(helm.speed, type.min_speed, type.max_speed);
}
