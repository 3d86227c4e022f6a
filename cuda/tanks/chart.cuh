// The chart: for a small game, every ray is resolved once into a linked list of the tanks on it.
#include "random.cuh"
#include "tanks/game.cuh"

constexpr int CHART_TANKS = 2048;  // the most that are charted; the chart takes 4 T² bytes
constexpr int CHART_THREADS = 128;

// Sorting by this puts the tanks of any straight line in their order along it.
RULE i64 chart_key(Place place) { return i64(place.x) << 32 | place.y; }

// Equal directions get equal hashes, for the price of one division instead of a greatest common divisor.
RULE u32 direction_hash(Place offset) {
  const i64 slope = offset.y * (i64(1) << 31) / taxi_length(offset);
  return u32(u64(2 * slope + (offset.x < 0)) * GOLDEN_RATIO >> 32);
}

// Puts `value` in a slot of the team's if it is empty, and returns what the slot then holds.
RULE int claim(int* slot, int value) {
  const int seen = ON_GPU ? atomic_cas(slot, NOBODY, value) : *slot;
  if (!ON_GPU && seen == NOBODY) *slot = value;
  return seen == NOBODY ? value : seen;
}

// Fills one shooter's row. It visits the other tanks so that, on every ray, the farther ones come first.
TEAM_KERNEL(CHART_THREADS) chart_rays(i64 shooter, const Game& game) {
  TEAM_SHARED int slots[2 * CHART_TANKS];  // a hash table from a direction to some visit in that direction
  TEAM_SHARED i16 ray_of[CHART_TANKS];     // that visit, for each visit: it names the ray
  TEAM_SHARED int latest[CHART_TANKS];     // for each ray, the last visit to it so far
  const int visits = game.tanks - 1, middle = game.rank[shooter], slot_count = 2 * CHART_TANKS;
  const auto tank_at = [&](int visit) { return game.order[visit < middle ? visit : visits + middle - visit]; };
  const auto offset_at = [&](int visit) { return game.places[tank_at(visit)] - game.places[shooter]; };
  FOR_TEAM(slot, slot_count) slots[slot] = NOBODY;
  team_sync();

  FOR_TEAM(visit, visits) {
    const Place offset = offset_at(visit);
    int slot = random_below(direction_hash(offset), slot_count), ray;
    while ((ray = claim(&slots[slot], visit)) != visit && !same_direction(offset_at(ray), offset))
      slot = (slot + 1) % slot_count;
    ray_of[visit] = i16(ray);
    latest[visit] = NOBODY;
  }
  team_sync();

  // A visit's link is the one before it on its ray: in the team's present batch, or else in an earlier one.
  const i64 row = shooter * game.tanks;
  for (int batch = 0; batch < visits; batch += team_size()) {
    const int visit = batch + team_rank();
    if (visit < visits) {
      int link = latest[ray_of[visit]];
      for (int other = batch; other < visit; ++other) link = ray_of[other] == ray_of[visit] ? other : link;
      game.beyond[row + tank_at(visit)] = i16(link == NOBODY ? NOBODY : tank_at(link));
    }
    team_sync();
    if (visit < visits) team_max(&latest[ray_of[visit]], visit);
    team_sync();
  }
  FOR_TEAM(visit, visits) game.nearest[row + tank_at(visit)] = i16(tank_at(latest[ray_of[visit]]));
}
