// Finds a safe heading and speed towards a goal.
//
// The pilot rates a fan of headings by how far each leads astray and how soon it would meet a ship or the shore
// (sampled velocity obstacles). Ships turn slowly, so a good heading is not enough: the speed is also held to what
// the ship could lose before touching anything that it faces now.
#include "ocean/traffic.cuh"

constexpr int FAN = 24;              // headings tried
constexpr float LOOKOUT = 1000.0f;  // m; ships farther apart ignore each other
constexpr float AT_REST = 0.5f;     // m/s; a slower ship counts as lying still

struct Pilot {
  ShipType type;
  vec2 place, bow;
  float heading;     // rad
  float speed;       // m/s
  float bearing;     // rad, the heading it would take on an empty sea
  float pace;        // m/s, and the speed
  float horizon;     // s; meetings later than this do not matter
  float safe_speed;  // m/s
  float ahead_x[FAN], ahead_z[FAN];
  float danger[FAN];  // 0 for a clear heading, 1 for one that is about to hit something
};

// How far heading k of the fan is from the bearing. They lie closer together near the middle.
RULE float deviation(int k) {
  const float x = (k - FAN / 2) * (2.0f / FAN);
  return PI * x * (0.25f + 0.75f * fabsf(x));
}

// The speed from which a ship stops within `room`.
RULE float stopping_speed(const ShipType& type, float room) {
  return sqrtf(2 * type.acceleration * greater(room, 0.0f));
}

// How many seconds a pilot thinks ahead: more in a ship that is slow to turn.
RULE float foresight(const ShipType& type) { return 22 + 0.8f / type.turn_rate; }

RULE void begin_watch(Pilot& pilot, float distance_to_go) {
  pilot.horizon = lesser(foresight(pilot.type), 3 + distance_to_go / pilot.pace);
  pilot.safe_speed = pilot.type.max_speed;
  SIMD for (int k = 0; k < FAN; ++k) {
    const vec2 ahead = direction(pilot.bearing + deviation(k));
    pilot.ahead_x[k] = ahead.x, pilot.ahead_z[k] = ahead.y, pilot.danger[k] = 0;
  }
}

// Marks the headings that would come within `reach` of something at `offset` that moves at `velocity`.
RULE void avoid(Pilot& pilot, vec2 offset, vec2 velocity, float reach, float weight = 1) {
  const float pace = pilot.pace, horizon = pilot.horizon;
  // Most things are too far to meet in time on any heading.
  const float nearest_at = clamp(-dot(offset, velocity) / greater(dot(velocity, velocity), 1e-6f), 0.0f, horizon);
  if (length(offset + velocity * nearest_at) > reach + pace * horizon) return;

  const float outside = dot(offset, offset) - reach * reach, distance = greater(length(offset), 1.0f);
  SIMD for (int k = 0; k < FAN; ++k) {
    const vec2 relative{pilot.ahead_x[k] * pace - velocity.x, pilot.ahead_z[k] * pace - velocity.y};
    const float closing = dot(relative, offset), discriminant = closing * closing - dot(relative, relative) * outside;
    const float seconds = outside / greater(closing + sqrtf(greater(discriminant, 0.0f)), 1e-6f);
    const float urgency = greater(1 - seconds / horizon, 0.0f);
    const float danger = outside > 0 ? urgency * urgency : 0.9f + closing / (distance * pace);  // already too close
    pilot.danger[k] = greater(pilot.danger[k], (closing > 0) & (discriminant > 0) ? weight * danger : 0.0f);
  }
}

// Slows for something ahead, and leaves it more than half of the gap to stop in.
RULE void give_room(Pilot& pilot, vec2 offset, float gap) {
  if (dot(pilot.bow, offset) <= 0 || pilot.type.acceleration * gap > 1.3f * pilot.safe_speed * pilot.safe_speed) return;
  const float facing = dot(pilot.bow, normalise(offset));
  if (facing > 0) pilot.safe_speed = lesser(pilot.safe_speed, stopping_speed(pilot.type, 0.4f * gap / facing));
}

// How far the ship can sail along `ahead` with `spare` metres to the shallows, up to `most`. It has `room` now.
// Soundings are costly, so none are taken where the shore would have to close in at over twice the usual rate.
RULE float clear_run(const Pilot& pilot, const Island& island, vec2 ahead, float most, float room) {
  const float spare = lesser(room, 12.0f), ample = 2 * radius_of(pilot.type) + shallows_of(pilot.type) + spare;
  float run = 0;
  for (float share = 1 / 32.0f; share <= 1; share *= 2) {
    const vec2 place = pilot.place + ahead * (most * share);
    const bool in_doubt = 2 * most * share > room - spare && shore_distance(island, place) < ample;
    if (in_doubt && clearance(island, pilot.type, place) < spare) break;
    run = most * share;
  }
  return run;
}

// Close to an island, sounds the real coast along every heading.
RULE void feel_along_coast(Pilot& pilot, const Island& island, float distance_to_go) {
  const float most = lesser(80 + 0.5f * pilot.type.length, distance_to_go);
  const float room = clearance(island, pilot.type, pilot.place);
  for (int k = 0; k < FAN; ++k) {
    const float blocked = 1 - clear_run(pilot, island, {pilot.ahead_x[k], pilot.ahead_z[k]}, most, room) / most;
    pilot.danger[k] = greater(pilot.danger[k], 1.5f * blocked * blocked);
  }
  const float run = lesser(clear_run(pilot, island, pilot.bow, most, room), 0.5f + 0.7f * room);
  pilot.safe_speed = lesser(pilot.safe_speed, stopping_speed(pilot.type, 0.6f * run));
}

// Keeps a ship from running into the edge, where x or z reaches `limit`.
RULE void watch_edge(Pilot& pilot, float limit, float distance_to_go) {
  const auto run_along = [&](vec2 ahead) {
    const vec2 left{limit - (ahead.x < 0 ? -1 : 1) * pilot.place.x, limit - (ahead.y < 0 ? -1 : 1) * pilot.place.y};
    return lesser(left.x / greater(fabsf(ahead.x), 1e-6f), left.y / greater(fabsf(ahead.y), 1e-6f));
  };
  if (greater(fabsf(pilot.place.x), fabsf(pilot.place.y)) < limit - LOOKOUT) return;
  const float most = lesser(80 + 0.5f * pilot.type.length, greater(distance_to_go, 1.0f));
  for (int k = 0; k < FAN; ++k) {
    const float blocked = greater(1 - run_along({pilot.ahead_x[k], pilot.ahead_z[k]}) / most, 0.0f);
    pilot.danger[k] = greater(pilot.danger[k], 1.5f * blocked * blocked);
  }
  pilot.safe_speed = lesser(pilot.safe_speed, stopping_speed(pilot.type, 0.4f * (run_along(pilot.bow) - 2)));
}

// From afar an island counts as its circle, which has no bay to be trapped in.
RULE float circle_of(const Island& island, const ShipType& type) { return offing(island, type) + BERTH; }

// Whether the goal lies inside the island's circle, and the ship has come round to that side of it.
RULE bool putting_in(const Island& island, const ShipType& type, vec2 place, vec2 goal) {
  const vec2 to_goal = goal - island.centre;
  return length(to_goal) < circle_of(island, type) && dot(normalise(to_goal), normalise(place - island.centre)) > 0.94f;
}

RULE void watch_island(Pilot& pilot, const Island& island, vec2 goal) {
  if (island.radius == 0) return;
  const vec2 offset = island.centre - pilot.place;
  const float outside = length(offset) - offing(island, pilot.type);
  const bool landing = putting_in(island, pilot.type, pilot.place, goal);
  if (!landing) avoid(pilot, offset, {0, 0}, offing(island, pilot.type) + 0.5f * BERTH);
  if (outside < COMFORT) feel_along_coast(pilot, island, greater(length(goal - pilot.place), 10.0f));
  else give_room(pilot, offset, outside + COMFORT);
}

// The way to the goal, or along a tangent of the first island in between.
RULE vec2 way_round_islands(const Chart& chart, const ShipType& type, vec2 place, vec2 goal) {
  const vec2 straight = normalise(goal - place);
  const float distance = length(goal - place);
  for (int k = 0; k < 4; ++k) {
    const Island island = island_at(chart, place + straight * lesser(k * 0.3f * ISLAND_TILE, distance));
    const vec2 offset = island.centre - place;
    const float circle = circle_of(island, type), along = clamp(dot(offset, straight), 0.0f, distance);
    const bool in_the_way = along > 0 && length(offset - straight * along) < circle;
    if (island.radius == 0 || !in_the_way || putting_in(island, type, place, goal)) continue;
    const vec2 towards = normalise(offset);
    const vec2 aside = right_of(towards) * (cross(offset, straight) < 0 ? -1 : 1);
    const float sine = circle / greater(length(offset), 1.0f);
    if (sine < 1) return towards * sqrtf(1 - sine * sine) + aside * sine;
    return normalise(aside - towards * (4 * (sine - 1)));  // inside the circle: along it, and outwards
  }
  return straight;
}

RULE float heading_of(const Pilot& pilot, int k) { return wrap_angle(pilot.bearing + deviation(k)); }

// How bad heading k of the fan is. Every pilot would rather turn to starboard, so two that meet pass port to port.
RULE float cost_of(const Pilot& pilot, int k) {
  const float detour = greater(0.4f * deviation(k), -0.6f * deviation(k));
  return 3 * pilot.danger[k] + detour + 0.2f * fabsf(wrap_angle(heading_of(pilot, k) - pilot.heading));
}

RULE float best_heading(const Pilot& pilot) {
  float best = pilot.heading, least = 1e9f;
  for (int k = 0; k < FAN; ++k) {
    const float cost = cost_of(pilot, k);
    if (cost < least) least = cost, best = heading_of(pilot, k);
  }
  return best;
}
