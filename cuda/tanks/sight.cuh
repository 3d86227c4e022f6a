// The rule of the game: a shot hits the nearest tank on its ray that was alive when the round began.
// The answer depends only on `last_round`, so it can be asked of any round that the referee has reached.
#include "tanks/chart.cuh"
#include "tanks/tree.cuh"

constexpr int TESTS_PER_LINK = 8;  // testing this many tanks takes about as long as following one link of the chart

RULE bool at_most_alive(const Game& game, int count, i64 round) {
  return count >= game.tanks || !alive_in(game, game.roll[count], round);
}

// Tests every living tank, which is the quickest way once few are left.
RULE int nearest_of_living(const Game& game, Place origin, Place direction, i64 round) {
  int living = 0;  // the roll is sorted, so bisection counts them
  for (int stride = 1 << highest_one(game.tanks); stride; stride /= 2)
    if (!at_most_alive(game, living + stride - 1, round)) living += stride;
  int nearest = NOBODY, distance = TOO_FAR;
  for (int index = 0; index < living; ++index) {
    const int tank = game.roll[index];
    const Place offset = game.places[tank] - origin;
    if (same_direction(offset, direction) && taxi_length(offset) < distance)
      nearest = tank, distance = taxi_length(offset);
  }
  return nearest;
}

// The first living tank that `viewer` sees when it looks toward `other`, or straight away from it.
RULE int first_in_sight(const Game& game, int viewer, int other, bool away, i64 round) {
  bool few_left;
  if (game.nearest) {
    const i16* links = game.beyond + (away ? other : viewer) * game.tanks;
    int tank = away ? links[viewer] : game.nearest[viewer * game.tanks + other];
    for (int wrecks = 0;; ++wrecks) {
      if (tank == NOBODY || alive_in(game, tank, round)) return tank;
      if (wrecks >= 2 && (few_left = at_most_alive(game, wrecks * TESTS_PER_LINK, round))) break;
      tank = links[tank];
    }
  } else {
    few_left = at_most_alive(game, 32, round);
  }
  const Place origin = game.places[viewer];
  const Place direction = away ? origin - game.places[other] : game.places[other] - origin;
  return few_left ? nearest_of_living(game, origin, direction, round) : trace_ray(game, viewer, direction, round);
}

RULE int victim_of(const Game& game, int shooter, int aim, i64 round) {
  return aim == shooter ? NOBODY : first_in_sight(game, shooter, aim, false, round);
}
