// The tank game: `enlist` sets it up, the referee finds when each tank is destroyed, and `tally` adds up any rounds.
#include "tanks/referee.cuh"

KERNEL enlist(i64 tank, const Game& game, Referee* referee, i64* scores, int health) {
  game.last_round[tank] = NEVER;
  game.health[tank] = health;
  game.roll[tank] = int(tank);
  scores[tank] = 0;
  for (int row = 0; row < game.window_rows; ++row) *entry(game, false, row, int(tank)) = 0;
  if (game.nearest) sort_into_order(game, int(tank), [&](int other) { return chart_key(game.places[other]); });
  if (tank == 0) open_game(game, *referee, health);
}

// The hits of a shot that is fired in `round` and again every T rounds up to `last`. It hits one tank until that is
// destroyed and then the next, so each victim is settled with one division.
RULE i64 repeated_hits(const Game& game, int shooter, int aim, i64 round, i64 last, int* health, int sign) {
  if (aim == shooter) return 0;
  if (!health) {  // nobody asks whom it hit, and if its last repeat hit anybody then they all did
    const i64 repeats = last - round < game.tanks ? 0 : (last - round) / game.tanks;
    const i64 final = round + repeats * game.tanks;
    if (alive_in(game, aim, final) || victim_of(game, shooter, aim, final) != NOBODY) return repeats + 1;
    if (!repeats) return 0;
  }
  i64 hits = 0;
  for (int victim; round <= last && (victim = victim_of(game, shooter, aim, round)) != NOBODY;) {
    const i64 stretch = lesser(last, game.last_round[victim]) - round;
    const int times = stretch < game.tanks ? 1 : int(stretch / game.tanks) + 1;
    if (health) atomic_add(&health[victim], -sign * times);
    hits += times;
    round += i64(times) * game.tanks;
  }
  return hits;
}

// Plays the shooter's rounds `first` to `last` of a decided game onto `scores`, and onto `health` unless it is null.
// With a sign of -1 it takes them back.
RULE void tally_shooter(const Game& game, int shooter, i64 first, i64 last, i64* scores, int* health, int sign) {
  last = lesser(last, game.last_round[shooter]);
  const int first_phase = int(first % game.tanks), shots = int(clamp<i64>(last - first + 1, 0, game.tanks));
  i64 hits = 0;
  FOR_TEAM(shot, shots) {
    const int aim = aim_of(game, shooter, wrapped(game, first_phase + shot));
    hits += repeated_hits(game, shooter, aim, first + shot, last, health, sign);
  }
  if (hits) team_add(&scores[shooter], sign * hits);
}

TEAM_KERNEL(128) tally(i64 number, const Game& game, int first_shooter, i64 first, i64 last, i64* scores, int* health,
                       int sign) {
  tally_shooter(game, first_shooter + int(number), first, last, scores, health, sign);
}

// Launched behind the referee of a small game, before the host knows whether it is over. That saves a round trip.
TEAM_KERNEL(128) tally_if_over(i64 shooter, const Game& game, const Referee* referee, i64* scores) {
  if (referee->orders.task == OVER) tally_shooter(game, int(shooter), 1, referee->orders.round - 1, scores, nullptr, 1);
}
