// The tree of a large game: a hash table of the tanks' places, and bounding boxes that skip empty ground and regions
// where everybody is dead. Its memory grows only as T.
#include "random.cuh"
#include "tanks/game.cuh"

constexpr int TREE_DEPTH = 19;  // the most boxes that can be waiting, with 131,072 leaves
constexpr int TOO_FAR = 2147483647;

// How far along a Hilbert curve a place is. Tanks that are close on the curve are close on the field.
RULE i64 hilbert_key(Place place) {
  i64 key = 0;
  for (int bit = 29; bit >= 0; --bit) {
    const int right = place.x >> bit & 1, up = place.y >> bit & 1;
    key = key << 2 | (3 * right ^ up);
    if (!up) place = right ? Place{~place.y, ~place.x} : Place{place.y, place.x};
  }
  return key;
}

RULE int first_square(const Game& game, Place place) {
  return random_below(u32(scramble(u64(place.x) << 32 | place.y) >> 32), 4 * game.leaves);
}
RULE int next_square(const Game& game, int square) { return (square + 1) & (4 * game.leaves - 1); }

// Stein's algorithm, which needs no division.
RULE int greatest_common_divisor(u32 a, u32 b) {
  if (!a || !b) return a | b;
  const int twos = lowest_one(a | b);
  a >>= lowest_one(a);
  while (b) {
    b >>= lowest_one(b);
    const u32 smaller = lesser(a, b);
    b = greater(a, b) - smaller;
    a = smaller;
  }
  return a << twos;
}

// Narrows the pitch, which starts at 0, until it divides this tank's offset from the first.
RULE void find_pitch(const Game& game, int tank) {
  const Place offset = game.places[tank] - game.places[0];
  const int mine = greatest_common_divisor(magnitude(offset.x), magnitude(offset.y));
  for (int pitch = *game.pitch, common; (common = greatest_common_divisor(pitch, mine)) != pitch;)
    pitch = atomic_cas(game.pitch, pitch, common);
}

// `squares` must start out as NOBODY.
KERNEL hash_places(i64 tank, const Game& game, i64* keys) {
  int square = first_square(game, game.places[tank]);
  while (atomic_cas(&game.squares[square], NOBODY, int(tank)) != NOBODY) square = next_square(game, square);
  find_pitch(game, int(tank));
  keys[tank] = hilbert_key(game.places[tank]);
}

KERNEL sort_along_curve(i64 tank, const Game& game, const i64* keys) {
  sort_into_order(game, int(tank), [=](int other) { return keys[other]; });
}

// Fills the level of the tree that has `width` nodes. The leaves come first.
KERNEL grow_tree(i64 index, const Game& game, int width) {
  const i64 node = width + index;
  if (width == game.leaves) {
    const Place place = game.places[game.order[lesser<i64>(index, game.tanks - 1)]];
    game.boxes[node] = {place, place};
    game.box_round[node] = index < game.tanks ? NEVER : -1;
    return;
  }
  const Box a = game.boxes[2 * node], b = game.boxes[2 * node + 1];
  game.boxes[node] = {{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                      {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
  game.box_guards[node] = (game.box_round[2 * node] == NEVER) + (game.box_round[2 * node + 1] == NEVER);
  game.box_round[node] = game.box_guards[node] ? NEVER : -1;
}

// Notes a destruction in the tank's leaf, and in each box above it that has now lost its last tank.
RULE void prune_tree(const Game& game, int tank, i64 round) {
  int node = game.leaves + game.rank[tank];
  do game.box_round[node] = round;
  while ((node /= 2) && atomic_add(&game.box_guards[node], -1) == 1);
}

struct Span { int first, last; };  // of step counts

// One coordinate of the points origin + count · step.
struct Stride {
  int origin, step;
  u32 size, reciprocal;
  RULE Stride(int origin, int step)
      : origin(origin), step(step), size(magnitude(step)), reciprocal(~0u / greater(size, 1u)) {}

  // An exact division by multiplying: the estimate is at most one short.
  RULE int steps_in(u32 length) const {
    const u32 estimate = u32(u64(length) * reciprocal >> 32);
    return estimate + (length - estimate * size >= size);
  }

  RULE Span counts_between(int low, int high) const {
    const int enter = step < 0 ? origin - high : low - origin, leave = step < 0 ? origin - low : high - origin;
    if (leave < 0 || (step == 0 && enter > 0)) return {1, 0};
    return step == 0 ? Span{0, TOO_FAR} : Span{steps_in(greater(enter, 0) + size - 1), steps_in(leave)};
  }
};

// The living tank at the least step count above `probed`. The search works outward from the viewer's own leaf, through
// the sibling of each box above it, so a near tank is found early and rules out everything farther.
RULE int search_tree(const Game& game, int viewer, const Stride& across, const Stride& along, int probed, i64 round) {
  struct Visit { int node, count; };  // the least step count that lands in the node's box
  const auto visit_to = [&](int node) {
    const Box box = game.boxes[node];
    const Span x = across.counts_between(box.low.x, box.high.x), y = along.counts_between(box.low.y, box.high.y);
    const int count = greater(greater(x.first, y.first), probed + 1);
    return Visit{node, count <= lesser(x.last, y.last) && game.box_round[node] >= round ? count : TOO_FAR};
  };
  Visit waiting[TREE_DEPTH], best{0, TOO_FAR};
  int depth = 0;
  for (int node = game.leaves + game.rank[viewer], level = highest_one(game.leaves); level--;) {
    waiting[depth] = visit_to(node >> level ^ 1);
    depth += waiting[depth].count < TOO_FAR;
  }
  while (depth) {
    const Visit visit = waiting[--depth];
    if (visit.count >= best.count) continue;
    if (visit.node >= game.leaves) {
      best = visit;
      continue;
    }
    const Visit a = visit_to(2 * visit.node), b = visit_to(2 * visit.node + 1);
    const Visit sooner = a.count <= b.count ? a : b, later = a.count <= b.count ? b : a;
    if (later.count < best.count) waiting[depth++] = later;
    if (sooner.count < best.count) waiting[depth++] = sooner;
  }
  return best.node ? game.order[best.node - game.leaves] : NOBODY;
}
