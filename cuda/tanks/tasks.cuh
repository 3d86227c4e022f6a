// The parallel work of a game, as tasks made of independent jobs. referee.cuh decides which task comes next.
//
// While nobody dies, shots do not affect each other. So hits are counted ahead into the rows of a book, and the game
// moves on by as many rows as everybody survives. There are two books. The window has a row for each of the next few
// rounds. The ledger has a row for each bucket of rounds in the period, and is read round and round: it leaps over
// any number of periods at once, up to the bucket of the next destruction.
#include "tanks/sight.cuh"

#if ON_GPU
#define UNROLLED _Pragma("unroll 8")  // so that eight loads wait for memory together
#else
#define UNROLLED
#endif

enum Task : i32 {
  FIRE,     // fill the window
  JUDGE,    // find how many rows of the book everybody survives
  CHARGE,   // take those rows' hits from everybody's health
  REGROUP,  // move the newly destroyed behind the living in the roll
  WIPE,     // empty the ledger
  SURVEY,   // fill the ledger
  AMEND,    // correct the ledger for the tanks destroyed since it was filled
  SKIRMISH, // play round by round; it has no jobs, since it is the team's alone
  OVER
};

// What the jobs of a task read. Job (index, column) has index < jobs / columns.
SHARED struct Orders {
  Task task;
  int columns;
  i64 jobs;
  i64 round;          // the next to be played
  i64 ledger_round;   // the ledger describes the tanks that were alive in this round
  int phase;          // round modulo T
  int living;
  int leaping;        // whether the book is the ledger
  int first_row;      // of the book
  int rows;           // in use
  u32 rows_to_play;
};

// What they find out together.
SHARED struct Findings {
  u32 safe_rows;
  int standing;
  int fallen;
};

// The referee's team has its memory to itself, which saves the CPU an atomic instruction.
template <bool BY_TEAM> RULE int count_up(int* at, int by = 1) {
  return BY_TEAM ? team_add(at, by) : atomic_add(at, by);
}

// Each tank's rows are read by one thread, so the GPU wants tanks side by side, and the CPU wants rows side by side.
RULE int* entry(const Game& game, bool ledger, int row, int tank) {
  const int rows = ledger ? game.buckets : game.window_rows;
  return (ledger ? game.ledger : game.window) + (ON_GPU ? row * game.tanks + tank : tank * rows + row);
}

template <bool BY_TEAM> RULE void enter_in_ledger(const Game& game, int shooter, int aim, int victim, int change) {
  if (victim == NOBODY) return;
  count_up<BY_TEAM>(entry(game, true, phase_of(game, shooter, aim) >> game.bucket_shift, victim), change);
}

template <bool BY_TEAM> RULE void fire(const Game& game, const Orders& orders, int shooter, int row) {
  const int victim = victim_of(game, shooter, aim_of(game, shooter, wrapped(game, orders.phase + row)), orders.round);
  if (victim != NOBODY) count_up<BY_TEAM>(entry(game, false, row, victim));
}

RULE int survey_phases(const Game& game) { return lesser(1 << game.bucket_shift, 8); }  // for each job

// Fires a tank's shots at those who aim at it in a few phases of one bucket. Most shots hit the tank they are aimed at,
// whose own shot back then hits too. Each of the two enters the hit that it takes, so those add up in one place.
template <bool BY_TEAM> RULE void survey(const Game& game, const Orders& orders, int tank, int first_phase) {
  int taken = 0;
  for (int phase = greater(first_phase, 1); phase < lesser(first_phase + survey_phases(game), game.tanks); ++phase) {
    const int aim = aim_of(game, tank, game.tanks - phase), victim = victim_of(game, tank, aim, orders.round);
    if (victim == aim) ++taken;
    else enter_in_ledger<BY_TEAM>(game, tank, aim, victim, 1);
  }
  if (taken) count_up<BY_TEAM>(entry(game, true, first_phase >> game.bucket_shift, tank), taken);
}

// The hits on a tank in the book's `ahead`-th row from now.
RULE int& hits_ahead(const Game& game, const Orders& orders, int tank, int ahead) {
  const int row = orders.first_row + ahead;
  return *entry(game, orders.leaping, row < orders.rows ? row : row - orders.rows, tank);
}

RULE int hits_in_rows(const Game& game, const Orders& orders, int tank, int rows) {
  int hits = 0;
  UNROLLED for (int ahead = 0; ahead < rows; ++ahead) hits += hits_ahead(game, orders, tank, ahead);
  return hits;
}

template <bool BY_TEAM> RULE void judge(const Game& game, const Orders& orders, Findings& findings, int tank) {
  const int spare = game.health[tank] - 1, whole_book = hits_in_rows(game, orders, tank, orders.rows);
  if (whole_book == 0 || (!orders.leaping && whole_book <= spare)) return;
  int left = spare % whole_book, more_rows = 0;
  UNROLLED for (int ahead = 0; ahead < orders.rows; ++ahead) {
    left -= hits_ahead(game, orders, tank, ahead);
    more_rows += left >= 0;
  }
  const u32 rows = u32(lesser<i64>(i64(spare / whole_book) * orders.rows + more_rows, ~0u));  // or leap twice
  BY_TEAM ? team_min(&findings.safe_rows, rows) : atomic_min(&findings.safe_rows, rows);
}

RULE void charge(const Game& game, const Orders& orders, int tank) {
  const int periods = orders.rows_to_play / orders.rows, more_rows = orders.rows_to_play % orders.rows;
  int health = game.health[tank] - hits_in_rows(game, orders, tank, more_rows);
  if (periods) health -= periods * hits_in_rows(game, orders, tank, orders.rows);
  game.health[tank] = health;
  if (orders.leaping) return;
  for (int row = 0; row < orders.rows; ++row) *entry(game, false, row, tank) = 0;
  if (health > 0) return;
  game.last_round[tank] = orders.round + orders.rows_to_play - 1;
  if (game.boxes) prune_tree(game, tank, game.last_round[tank]);
}

template <bool BY_TEAM> RULE void regroup(const Game& game, const Orders& orders, Findings& findings, int tank) {
  const i64 last_round = game.last_round[tank];
  if (last_round == NEVER) game.roll[count_up<BY_TEAM>(&findings.standing)] = tank;
  if (last_round == orders.round - 1) game.roll[orders.living - 1 - count_up<BY_TEAM>(&findings.fallen)] = tank;
}

// Corrects the shots that concern a wreck and have to do with the line from it through `other`.
// Only its two living neighbours on that line could hit it, so a destruction costs T jobs however the tanks stand.
template <bool BY_TEAM> RULE void amend(const Game& game, const Orders& orders, int wreck, int other) {
  if (other == wreck) return;
  const auto fly_on = [&](int shooter, int aim) {
    if (shooter != NOBODY && alive_in(game, shooter, orders.round))
      enter_in_ledger<BY_TEAM>(game, shooter, aim, victim_of(game, shooter, aim, orders.round), 1);
  };
  fly_on(first_in_sight(game, wreck, other, true, orders.ledger_round), other);  // it aimed past the wreck

  const int facing = victim_of(game, wreck, other, orders.ledger_round);
  if (facing == NOBODY) return;
  enter_in_ledger<BY_TEAM>(game, wreck, other, facing, -1);  // the wreck's own shot
  const Place here = game.places[wreck];
  if (taxi_length(game.places[other] - here) <= taxi_length(game.places[facing] - here))
    fly_on(facing, facing == other ? wreck : other);  // it aimed at the wreck, or at an older one on the way
}

template <bool BY_TEAM>
RULE void do_job(const Game& game, const Orders& orders, Findings& findings, int index, int column) {
  switch (orders.task) {
    case FIRE: return fire<BY_TEAM>(game, orders, game.roll[index], column);
    case JUDGE: return judge<BY_TEAM>(game, orders, findings, game.roll[index]);
    case CHARGE: return charge(game, orders, game.roll[index]);
    case REGROUP: return regroup<BY_TEAM>(game, orders, findings, index);
    case WIPE: *entry(game, true, column, game.roll[index]) = 0; return;
    case SURVEY: return survey<BY_TEAM>(game, orders, game.roll[index], column * survey_phases(game));
    case AMEND: return amend<BY_TEAM>(game, orders, game.roll[orders.living + index], column);
    default: return;
  }
}

// Shares `count` jobs among the team, from (index, column) on. Stepping from job to job saves a division for each.
template <bool BY_TEAM>
RULE void do_jobs(const Game& game, const Orders& orders, Findings& findings, int index, int column, int count) {
  const u32 columns = orders.columns, index_step = team_size() / columns, column_step = team_size() % columns;
  index += (column + team_rank()) / columns;
  column = (column + team_rank()) % columns;
  FOR_TEAM(job, count) {
    do_job<BY_TEAM>(game, orders, findings, index, column);
    index += index_step, column += column_step;
    if (column >= orders.columns) index += 1, column -= columns;
  }
}
