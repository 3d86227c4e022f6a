// The rule of the game: a shot hits the nearest tank on its ray that was alive when the round began.
// The answer depends only on `last_round`, so it can be asked of any round that the referee has reached.
#include "tanks/chart.cuh"
#include "tanks/trace.cuh"

constexpr int TESTS_PER_LINK = 8;    // testing this many tanks takes about as long as following one link of the chart
constexpr int TESTS_PER_TRACE = 32;  // or as tracing one ray through the tree

RULE bool at_most_alive(const Game& game, int count, i64 round) {
  return count >= game.tanks || !alive_in(game, game.roll[count], round);
}

// Tests every living tank, which is the quickest way once few are left.
RULE int nearest_on_roll(const Game& game, Place origin, Place direction, int living) {
  int nearest = NOBODY, distance = TOO_FAR;
  for (int index = 0; index < living; ++index) {
    const int tank = game.roll[index];
    const Place offset = game.places[tank] - origin;
    if (same_direction(offset, direction) && taxi_length(offset) < distance)
      nearest = tank, distance = taxi_length(offset);
  }
  return nearest;
}

RULE int nearest_of_living(const Game& game, Place origin, Place direction, i64 round) {
  int living = 0;  // the roll is sorted, so bisection counts them
  for (int stride = 1 << highest_one(game.tanks); stride; stride /= 2)
    if (!at_most_alive(game, living + stride - 1, round)) living += stride;
  return nearest_on_roll(game, origin, direction, living);
}

RULE Place line_of_sight(const Game& game, int viewer, int other, bool away) {
  return away ? game.places[viewer] - game.places[other] : game.places[other] - game.places[viewer];
}

// Follows the ray's links past wrecks, until it would be quicker to test everybody who is left.
RULE int first_on_chart(const Game& game, int viewer, int other, bool away, i64 round) {
  const i16* links = game.beyond + (away ? other : viewer) * game.tanks;
  int tank = away ? links[viewer] : game.nearest[viewer * game.tanks + other];
  for (int wrecks = 0; tank != NOBODY && !alive_in(game, tank, round); ++wrecks, tank = links[tank])
    if (wrecks >= 2 && at_most_alive(game, wrecks * TESTS_PER_LINK, round))
      return nearest_of_living(game, game.places[viewer], line_of_sight(game, viewer, other, away), round);
  return tank;
}

// The first living tank that `viewer` sees when it looks toward `other`, or straight away from it.
RULE int first_in_sight(const Game& game, int viewer, int other, bool away, i64 round) {
  if (game.nearest) return first_on_chart(game, viewer, other, away, round);
  const Place direction = line_of_sight(game, viewer, other, away);
  if (!at_most_alive(game, TESTS_PER_TRACE, round)) return trace_ray(game, viewer, direction, round);
  return nearest_of_living(game, game.places[viewer], direction, round);
}

RULE int victim_of(const Game& game, int shooter, int aim, i64 round) {
  return aim == shooter ? NOBODY : first_in_sight(game, shooter, aim, false, round);
}
