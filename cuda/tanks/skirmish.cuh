// While tanks fall every few rounds, counting ahead is wasted. The referee's team then plays a small game plainly,
// round by round, from a copy in its own fast memory.
#include "tanks/tasks.cuh"

constexpr int SKIRMISH_TANKS = 1024;
constexpr int SKIRMISH_PATIENCE = 24;  // it ends after this many rounds with no destruction

RULE void copy_tanks(const Game& to, const Game& from) {
  FOR_TEAM(tank, from.tanks) {
    to.last_round[tank] = from.last_round[tank];
    to.health[tank] = from.health[tank];
    to.roll[tank] = from.roll[tank];
  }
}

// Returns whether anybody was destroyed.
RULE bool play_round(const Game& game, const Orders& now) {
  FOR_TEAM(index, now.phase ? now.living : 0) {
    const int shooter = game.roll[index], aim = aim_of(game, shooter, now.phase);
    const int victim =  // the chart is in slow memory, so the last few do without it
        now.living <= TESTS_PER_LINK
            ? nearest_on_roll(game, game.places[shooter], line_of_sight(game, shooter, aim, false), now.living)
            : first_on_chart(game, shooter, aim, false, now.round);
    if (victim != NOBODY) team_add(&game.health[victim], -1);
  }
  team_sync();
  bool fatal = false;
  FOR_TEAM(index, now.living) {
    const int tank = game.roll[index];
    if (game.health[tank] <= 0) game.last_round[tank] = now.round, fatal = true;
  }
  return team_any(fatal);
}

// Moves the orders on to the round after its last.
RULE void skirmish(const Game& stored, Orders& orders, Findings& findings) {
  TEAM_SHARED Place places[SKIRMISH_TANKS];
  TEAM_SHARED i64 last_round[SKIRMISH_TANKS];
  TEAM_SHARED int health[SKIRMISH_TANKS], roll[SKIRMISH_TANKS];
  Game game = stored;
  game.places = places, game.last_round = last_round, game.health = health, game.roll = roll;
  FOR_TEAM(tank, game.tanks) places[tank] = stored.places[tank];
  copy_tanks(game, stored);
  Orders now = orders;  // each thread keeps its own
  team_sync();

  for (int quiet = 0; now.living > 1 && quiet < SKIRMISH_PATIENCE; ++quiet) {
    const bool fatal = play_round(game, now);
    now.round += 1;
    now.phase = wrapped(game, now.phase + 1);
    if (!fatal) continue;
    if (team_rank() == 0) findings = {};
    team_sync();
    FOR_TEAM(tank, game.tanks) regroup<true>(game, now, findings, tank);
    team_sync();
    now.living = findings.standing;
    quiet = -1;
  }
  copy_tanks(stored, game);
  if (team_rank() == 0) orders = now;
}
