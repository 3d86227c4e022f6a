// Traces the rays of a large game as they are needed, in the cheapest of three ways.
//
// Tanks in a line fire along the same ray again and again, so each remembers what it has found. Otherwise, a ray meets
// grid points only at whole multiples of its smallest step. Most rays have few of those on the field, or find a tank
// at once, so the first few are looked up in the hash table. The rest are searched for in the tree.
#include "tanks/tree.cuh"

constexpr int MOST_PROBES = 48;
constexpr int MOST_EMPTY_PROBES = 4;  // of a ray that is too long to probe to its end: it will probably go on empty
constexpr int OCTANTS = 8;

// A sighting is a round and, in these low bits, the tank that was then the nearest on a ray. That tank stays the
// nearest for as long as it lives. A sighting is one word, so whichever of two threads writes last leaves a true one.
// All ones is a round that no game reaches: everybody is hit once a period, so a game lasts at most T·H rounds.
constexpr int TANK_BITS = 17;

RULE int octant_of(Place way) { return 4 * (way.x < 0) + 2 * (way.y < 0) + (magnitude(way.x) < magnitude(way.y)); }

RULE int tank_standing_on(const Game& game, Place place) {
  for (int square = first_square(game, place);; square = next_square(game, square)) {
    const int tank = game.squares[square];
    if (tank == NOBODY || game.places[tank] == place) return tank;
  }
}

// The nearest tank in `direction` from `viewer` that is alive in `round`.
RULE int trace_ray(const Game& game, int viewer, Place direction, i64 round) {
  const Place origin = game.places[viewer];
  u64& sighting = game.sightings[OCTANTS * viewer + octant_of(direction)];
  const u64 known = sighting;
  const int seen = int(known & ((1 << TANK_BITS) - 1));
  const bool on_ray = i64(known >> TANK_BITS) <= round && same_direction(game.places[seen] - origin, direction);
  if (on_ray && alive_in(game, seen, round)) return seen;

  const int divisor = greatest_common_divisor(magnitude(direction.x), magnitude(direction.y)) / *game.pitch;
  const Place step{direction.x / divisor, direction.y / divisor};
  const Box field = game.boxes[1];
  const bool short_ray = taxi_length(field.high - field.low) / MOST_PROBES <= taxi_length(step);
  int probed = 0;
  for (int empty = 0; probed < MOST_PROBES && empty < MOST_EMPTY_PROBES;) {
    ++probed;
    const Place place{origin.x + probed * step.x, origin.y + probed * step.y};
    if (place.x < field.low.x || place.x > field.high.x || place.y < field.low.y || place.y > field.high.y)
      return NOBODY;
    const int tank = tank_standing_on(game, place);
    if (tank != NOBODY && alive_in(game, tank, round)) return tank;
    empty += tank == NOBODY && !short_ray;
  }
  const int found = search_tree(game, viewer, {origin.x, step.x}, {origin.y, step.y}, probed, round);
  if (found != NOBODY) sighting = u64(round) << TANK_BITS | found;
  return found;
}
