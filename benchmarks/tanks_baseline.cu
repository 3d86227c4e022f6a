// The tank game as it is usually written, for comparison: in every round, every shooter tests every tank.

TEAM_KERNEL(256) shoot(i64 shooter, int tanks, i64 round, const int* xy, const bool* alive, int* health, i64* scores) {
  TEAM_SHARED u64 nearest;  // the distance, and below it the tank
  if (!alive[shooter]) return;
  if (team_rank() == 0) nearest = ~0ull;
  team_sync();
  const i64 aim = (shooter + round) % tanks, x = xy[2 * shooter], y = xy[2 * shooter + 1];
  const i64 aim_x = xy[2 * aim] - x, aim_y = xy[2 * aim + 1] - y;
  FOR_TEAM(tank, tanks) {
    const i64 dx = xy[2 * tank] - x, dy = xy[2 * tank + 1] - y;
    if (alive[tank] && dx * aim_y == dy * aim_x && dx * aim_x + dy * aim_y > 0)
      team_min(&nearest, u64(greater(dx, -dx) + greater(dy, -dy)) << 32 | tank);
  }
  team_sync();
  if (team_rank() == 0 && nearest != ~0ull) {
    atomic_add(&health[u32(nearest)], -1);
    ++scores[shooter];
  }
}

KERNEL bury(i64 tank, const int* health, bool* alive, int* living) {
  if (alive[tank] && health[tank] <= 0) {
    alive[tank] = false;
    atomic_add(living, -1);
  }
}
