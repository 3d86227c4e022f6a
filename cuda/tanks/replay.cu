// Fires any one round of a decided game again, to say what became of each shot.
#include "tanks/shot.cuh"
#include "tanks/sight.cuh"

RULE Shot replay_shot(const Game& game, int shooter, i64 round) {
  const int aim = aim_of(game, shooter, int(round % game.tanks));
  if (aim == shooter || !alive_in(game, shooter, round)) return {HELD, NOBODY, NOBODY};
  const int victim = victim_of(game, shooter, aim, round);
  const int first = victim_of(game, shooter, aim, 0);  // in round 0 nobody is a wreck
  const int wreck = first == victim ? NOBODY : first;
  if (victim == NOBODY) return {MISSED, NOBODY, wreck};
  const Place here = game.places[shooter];
  if (taxi_length(game.places[victim] - here) < taxi_length(game.places[aim] - here)) return {BLOCKED, victim, wreck};
  return {wreck == NOBODY ? DIRECT : PAST_WRECK, victim, wreck};
}

// `struck` counts the hits on each tank, and `outcomes` the shots of each kind. Both start at zero.
KERNEL replay_round(i64 shooter, const Game& game, i64 round, Shot* shots, int* struck, int* outcomes) {
  const Shot shot = shots[shooter] = replay_shot(game, int(shooter), round);
  if (shot.victim != NOBODY) atomic_add(&struck[shot.victim], 1);
  if (shot.outcome != HELD) atomic_add(&outcomes[shot.outcome], 1);
}
