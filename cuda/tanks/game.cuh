// The tank game's memory, and its exact geometry. Everything here is in integers.
//
// One number a tank decides a whole game: the round in which it is destroyed. Given those, any shot of any round
// can be worked out by itself, in any order. So the engine finds them first, and adds up the scores afterwards.

constexpr int NOBODY = -1;
constexpr i64 NEVER = 4611686018427387904;  // the last round of a tank that has not been destroyed

SHARED struct alignas(8) Place { int x, y; };  // a grid point, or the difference of two
SHARED struct alignas(16) Box { Place low, high; };

// T is the number of tanks. A game has either the chart or the tree; the other's pointers are null.
SHARED struct Game {
  int tanks;
  int bucket_shift;  // a bucket is 2^bucket_shift consecutive rounds of the T-round period
  int buckets;       // in a period
  int window_rows;   // the most rounds that are fired at once
  int leaves;        // of the tree: a power of two, at least T

  const Place* places;  // (T)
  i64* last_round;      // (T) the round in which each tank is destroyed, or NEVER
  int* health;          // (T) at the round that the referee has reached
  int* roll;            // (T) all tanks, longest-lived first: the living of any round are at its front
  int* window;          // (window_rows, T) hits taken in each of the next rounds, if nobody dies
  int* ledger;          // (buckets, T) hits taken in each bucket of a period, if nobody dies
  int* order;           // (T) tanks sorted by place: by x and y for the chart, along a Hilbert curve for the tree
  int* rank;            // (T) where each tank is in `order`

  i16* nearest;  // chart (T, T): the first tank on the ray from i through j
  i16* beyond;   // chart (T, T): the tank after j on that ray, or NOBODY

  int* squares;     // tree (4 leaves): a hash table from places to tanks
  int* pitch;       // tree (1): the side of the coarsest square grid that all the tanks stand on
  u64* sightings;   // tree (T, 8): what each tank last found in each octant; see trace.cuh
  Box* boxes;       // tree (2 leaves): the bounds of each node; node 1 is the root, and n has children 2n and 2n + 1
  i64* box_round;   // tree (2 leaves): the last round of each node's longest-lived tank
  int* box_guards;  // tree (leaves): how many of each node's children still hold a living tank
};

RULE Place operator-(Place a, Place b) { return {a.x - b.x, a.y - b.y}; }
RULE bool operator==(Place a, Place b) { return a.x == b.x && a.y == b.y; }
RULE int magnitude(int value) { return value < 0 ? -value : value; }

// Orders the points of one ray as their true distance does, and fits 32 bits.
RULE int taxi_length(Place offset) { return magnitude(offset.x) + magnitude(offset.y); }

// Coordinates reach 10⁹, so the products need 64 bits; a double would round them.
RULE bool same_direction(Place a, Place b) {
  return i64(a.x) * b.y == i64(a.y) * b.x && i64(a.x) * b.x + i64(a.y) * b.y > 0;
}

RULE bool alive_in(const Game& game, int tank, i64 round) { return game.last_round[tank] >= round; }

// Brings a number between 0 and 2T - 1 into the period.
RULE int wrapped(const Game& game, int value) { return value >= game.tanks ? value - game.tanks : value; }

// Whom a tank aims at when the round, modulo T, is `phase`. In phase 0 that is itself, and it holds its fire.
RULE int aim_of(const Game& game, int shooter, int phase) { return wrapped(game, shooter + phase); }
RULE int phase_of(const Game& game, int shooter, int aim) { return wrapped(game, aim - shooter + game.tanks); }

// Sorts by counting the smaller keys, which must all differ. It is T² comparisons, but they vectorise perfectly.
template <class Key> RULE void sort_into_order(const Game& game, int tank, Key key_of) {
  const i64 mine = key_of(tank);
  i64 smaller = 0;
  for (int other = 0; other < game.tanks; ++other) smaller += key_of(other) < mine;
  game.rank[tank] = int(smaller);
  game.order[smaller] = tank;
}
