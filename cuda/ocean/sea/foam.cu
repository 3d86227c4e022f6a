// The pattern of the foam.
#include "ocean/sea/noise.cuh"

constexpr int FOAM_SIZE = 512;

// Foam thins into a net of threads round holes of many sizes, so it is thickest where the cells of Worley's noise meet.
// Two values a texel: that net, and soft blotches. Both tile.
TEAM_KERNEL(256) weave_foam(i64 row, float* pattern) {
  FOR_TEAM(column, FOAM_SIZE) {
    const vec2 at = vec2{float(column), float(row)} * (1.0f / FOAM_SIZE);
    const vec2 swirled = at + vec2{smooth_noise(4, at * 16, 16), smooth_noise(5, at * 16, 16)} * 0.016f;
    const auto net = [&](int cells) {
      const vec2 nearest = cell_distances<0>(cells, vec3{swirled.x, swirled.y, 0} * cells, cells);
      return 0.5f * nearest.x + 0.6f * exponential(4.5f * (nearest.x - nearest.y));
    };
    const float blotches = layered_noise(6, at * 8, 4, 0.62f, 8);
    pattern[2 * (row * FOAM_SIZE + column)] = net(16) + 0.75f * net(32) + 0.45f * net(64) + 0.45f * blotches;
    pattern[2 * (row * FOAM_SIZE + column) + 1] = blotches;
  }
}
