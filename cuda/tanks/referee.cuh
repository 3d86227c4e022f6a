// The referee: one team that stays on the device, chooses each task, and does the small ones itself.
// Its choices change only how long a game takes, never how it ends. Each line below leads back to a choice.
//
//   a skirmish   SKIRMISH
//   a window     FIRE -> JUDGE -> CHARGE, then REGROUP if anybody fell
//   a leap       WIPE -> SURVEY, or AMEND; then JUDGE -> CHARGE
#include "tanks/skirmish.cuh"

constexpr int REFEREE_THREADS = 1024;
constexpr int HELPER_JOBS = 256;        // that one team of helpers takes
constexpr int TEAM_EFFORT = 65536;      // a task that costs more chart look-ups than this is left to the whole device
constexpr int TRACE_EFFORT = 16;        // what tracing a ray costs, in chart look-ups
constexpr int TASKS_PER_LAUNCH = ON_GPU ? 4096 : 256;  // then it returns, so that the host can show progress or stop

SHARED struct Referee {
  Orders orders;
  Findings findings;
  i64 quiet_since;     // the first round after the latest destruction
  i64 last_gap;        // rounds between the latest two destructions
  i64 shots_fired;     // through the window, since the last leap
  int ledger_living;   // how many tanks the ledger describes; 0 before it is first filled
  int needs_help;      // whether the orders are for the whole device
};

RULE void assign(Referee& referee, Task task, int indices, int columns, i64 effort_each) {
  Orders& orders = referee.orders;
  orders.task = task;
  orders.columns = columns;
  orders.jobs = i64(indices) * columns;
  referee.needs_help = orders.jobs * effort_each > TEAM_EFFORT;
}

RULE int ray_effort(const Game& game) { return game.nearest ? 1 : TRACE_EFFORT; }

RULE void assign_reading(Referee& referee, Task task) {
  assign(referee, task, referee.orders.living, 1, 1 + referee.orders.rows / 8);
}

// Chooses a skirmish, a window of rounds or a leap. Bringing the ledger up to date may be wasted on a game that is
// about to end, so it waits until the windows have cost as much as it would.
RULE void choose_next_rounds(const Game& game, Referee& referee) {
  Orders& orders = referee.orders;
  if (orders.living <= 1) return assign(referee, OVER, 0, 1, 0);
  const int bucket = 1 << game.bucket_shift, into_bucket = orders.phase & (bucket - 1);
  const int wrecks = referee.ledger_living - orders.living;
  const bool amending = wrecks >= 0 && 2 * wrecks < orders.living;
  const i64 ledger_cost = i64(amending ? 2 * wrecks : orders.living) * game.tanks;
  const i64 likely_gap = greater(referee.last_gap, orders.round - referee.quiet_since);
  if (likely_gap < SKIRMISH_PATIENCE && !orders.leaping && game.nearest && game.tanks <= SKIRMISH_TANKS)
    return assign(referee, SKIRMISH, 0, 1, 0);

  const bool worth_leaping = !orders.leaping && likely_gap >= bucket && referee.shots_fired >= ledger_cost;

  if (worth_leaping && into_bucket == 0) {
    if (amending) return assign(referee, AMEND, wrecks, game.tanks, 2 * ray_effort(game));
    return assign(referee, WIPE, orders.living, game.buckets, 1);
  }
  const int idle_threads = ON_GPU ? REFEREE_THREADS / orders.living : 1;  // they may as well look ahead
  int rows = int(clamp<i64>(greater<i64>(likely_gap, idle_threads), 1, game.window_rows));
  if (worth_leaping || orders.leaping) rows = lesser(bucket - into_bucket, game.tanks - orders.phase);
  orders.leaping = false;
  orders.first_row = 0;
  orders.rows = rows;
  referee.shots_fired += i64(orders.living) * rows + (ON_GPU ? 4 * REFEREE_THREADS : 16);
  assign(referee, FIRE, orders.living, rows, ray_effort(game));
}

RULE void begin_leap(const Game& game, Referee& referee) {
  Orders& orders = referee.orders;
  referee.ledger_living = orders.living;
  referee.shots_fired = 0;
  orders.ledger_round = orders.round;
  orders.leaping = true;
  orders.first_row = orders.phase >> game.bucket_shift;
  orders.rows = game.buckets;
}

RULE void move_clock(const Game& game, Orders& orders) {
  if (!orders.leaping) {
    orders.round += orders.rows_to_play;
    orders.phase = wrapped(game, orders.phase + orders.rows_to_play);
    return;
  }
  const int row = orders.first_row + orders.rows_to_play % orders.rows;
  const i64 periods = orders.rows_to_play / orders.rows + (row >= orders.rows);
  const int phase = (row < orders.rows ? row : row - orders.rows) << game.bucket_shift;
  orders.round += periods * game.tanks + phase - orders.phase;
  orders.phase = phase;
}

// Gives the orders that follow the task just finished.
RULE void decide(const Game& game, Referee& referee) {
  Orders& orders = referee.orders;
  Findings& findings = referee.findings;
  const bool fatal = !orders.leaping && findings.safe_rows < u32(orders.rows);
  switch (orders.task) {
    case WIPE: {
      const int phases = survey_phases(game);
      return assign(referee, SURVEY, orders.living, (game.tanks - 1) / phases + 1, phases * ray_effort(game));
    }
    case SURVEY:
    case AMEND: begin_leap(game, referee); [[fallthrough]];
    case FIRE: findings = {~0u, 0, 0}; return assign_reading(referee, JUDGE);
    case JUDGE:  // a window includes the fatal round; a leap stops short of the fatal bucket
      orders.rows_to_play = orders.leaping || fatal ? findings.safe_rows + fatal : orders.rows;
      return assign_reading(referee, CHARGE);
    case CHARGE:
      move_clock(game, orders);
      if (fatal) return assign(referee, REGROUP, game.tanks, 1, ON_GPU);
      break;
    case REGROUP:
      orders.living = findings.standing;
      referee.last_gap = orders.round - referee.quiet_since;
      referee.quiet_since = orders.round;
      break;
    case SKIRMISH:
      referee.quiet_since = orders.round - SKIRMISH_PATIENCE;
      break;
    case OVER: return;
  }
  choose_next_rounds(game, referee);
}

// The game starts at round 0, in which nobody fires. The first destruction is expected after about `health` rounds.
RULE void open_game(const Game& game, Referee& referee, int health) {
  referee = {};
  referee.orders.task = REGROUP;
  referee.findings.standing = game.tanks;
  referee.quiet_since = -health;
  referee.shots_fired = 4 * i64(health) * game.tanks;
}

// Goes on from a finished task until the game is over, a task needs help, or it is time to report.
TEAM_KERNEL(REFEREE_THREADS) run_referee(i64 only, const Game& game, Referee* saved) {
  TEAM_SHARED Referee referee;
  if (team_rank() == 0) referee = *saved;
  for (int task = 0; task < TASKS_PER_LAUNCH; ++task) {
    if (team_rank() == 0) decide(game, referee);
    team_sync();
    const Orders orders = referee.orders;
    if (orders.task == OVER || referee.needs_help) break;
    if (orders.task == SKIRMISH) skirmish(game, referee.orders, referee.findings);
    else do_jobs<true>(game, orders, referee.findings, 0, 0, int(orders.jobs));
    team_sync();
  }
  if (team_rank() == 0) *saved = referee;
}

// Does the jobs of a large task, from `first_job` on.
TEAM_KERNEL(HELPER_JOBS) help_referee(i64 team, const Game& game, Referee* referee, i64 first_job) {
  const Orders orders = referee->orders;
  const i64 job = first_job + team * HELPER_JOBS;
  const int count = int(lesser<i64>(orders.jobs - job, HELPER_JOBS));
  do_jobs<false>(game, orders, referee->findings, int(job / orders.columns), int(job % orders.columns), count);
}
