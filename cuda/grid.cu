// Builds the grid of grid.cuh. The scan takes two launches: one totals each tile of cells, and the next scans each
// tile on from the total of the tiles before it.
#include "grid.cuh"

constexpr int SCAN_TILE = 4096;
constexpr int SCAN_TEAM = 1024;

struct alignas(16) Four { int a, b, c, d; };  // one load or store on the GPU

struct Prefix { int before, total; };

// The sum of `mine` over the lower ranks of the team, and over all of it.
RULE Prefix team_prefix(int mine) {
#if ON_GPU
  const int lane = team_rank() % 32, warp = team_rank() / 32;
  const auto scan_warp = [lane](int value) {
    for (int gap = 1; gap < 32; gap *= 2) {
      const int lower = __shfl_up_sync(~0u, value, gap);
      if (lane >= gap) value += lower;
    }
    return value;
  };
  TEAM_SHARED int warp_totals[SCAN_TEAM / 32];
  const int in_warp = scan_warp(mine);
  team_sync();  // an earlier call may still be reading
  if (lane == 31) warp_totals[warp] = in_warp;
  team_sync();
  const int of_warps = scan_warp(warp_totals[lane]);
  return {__shfl_sync(~0u, of_warps, warp) - warp_totals[warp] + in_warp - mine, __shfl_sync(~0u, of_warps, 31)};
#else
  return {0, mine};
#endif
}

RULE int sum_of(Four four) { return four.a + four.b + four.c + four.d; }

TEAM_KERNEL(SCAN_TEAM) total_tiles(i64 tile, const Grid& grid, int* totals) {
  int mine = 0;
  FOR_TEAM(k, SCAN_TILE / 4) mine += sum_of(((const Four*)grid.counts)[tile * (SCAN_TILE / 4) + k]);
  const int total = team_prefix(mine).total;
  if (team_rank() == 0) totals[tile] = total;
}

// Also clears the counts for the next sort.
TEAM_KERNEL(SCAN_TEAM) scan_tiles(i64 tile, const Grid& grid, const int* totals) {
  int mine = 0;
  FOR_TEAM(k, int(tile)) mine += totals[k];
  int start = team_prefix(mine).total;
  Four* counts = (Four*)grid.counts + tile * (SCAN_TILE / 4);
  Four* starts = (Four*)grid.starts + tile * (SCAN_TILE / 4);
  FOR_TEAM(k, SCAN_TILE / 4) {
    const Four count = counts[k];
    const Prefix prefix = team_prefix(sum_of(count));
    const int first = start + prefix.before;
    starts[k] = {first, first + count.a, first + count.a + count.b, first + count.a + count.b + count.c};
    counts[k] = {};
    start += prefix.total;
  }
}

KERNEL enrol_items(i64 item, const Grid& grid, const vec2* places) { enrol(grid, item, cell_at(grid, places[item])); }

KERNEL list_items(i64 item, const Grid& grid, const vec2* places, int* items) {
  items[slot_of(grid, item, cell_at(grid, places[item]))] = int(item);
}
