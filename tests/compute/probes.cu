// Kernels that show the tests what the shared headers compute.
#include "half.cuh"
#include "random.cuh"
#include "vector.cuh"

constexpr int SLOTS = 3;
constexpr float HALF_WAY = 0.5f;
enum Mood : u8 { CALM, CROSS = 4, WILD };

SHARED struct Odd {
  u8 flag;
  vec4 wide;
  Mood mood;
  i64 big, bigger;
  vec2 pairs[SLOTS];
};

SHARED struct Bundle {
  const float* source;
  float* RESTRICT target;
  float gain;
};

KERNEL echo(i64 i, u8 small, const Odd& odd, Odd* out) {
  out[i] = odd;
  out[i].big += i + small;
}

KERNEL amplify(i64 i, Bundle bundle) { bundle.target[i] = bundle.source[i] * bundle.gain + bundle.source[i]; }

KERNEL functions(i64 i, const float* x, const float* y, float* out) {
  const float values[] = {sine(x[i]), cosine(x[i]), arctangent(y[i], x[i]), exponential(x[i]), logarithm(fabsf(y[i]))};
  for (int k = 0; k < 5; ++k) out[i * 5 + k] = values[k];
}

KERNEL halve(i64 i, const float* x, half* narrow) { narrow[i] = to_half(x[i]); }

KERNEL draw(i64 i, u64 seed, u64 first, u64 step, float* out) { out[i] = random_unit(seed, first + i, step); }

KERNEL turn(i64 i, float heading, float roll, vec3* points) {
  points[i] = rotate(compose(facing(heading), rotation({1, 0, 0}, roll)), points[i]);
}

KERNEL tally(i64 i, const i64* values, i64* totals) {
  atomic_add(totals, values[i]);
  atomic_min(totals + 1, values[i]);
  atomic_max(totals + 2, values[i]);
}

TEAM_KERNEL(128) row_sums(i64 row, const int* values, int width, int* sums) {
  TEAM_SHARED int sum;
  if (team_rank() == 0) sum = 0;
  team_sync();
  FOR_TEAM(k, width) team_add(&sum, values[row * width + k]);
  team_sync();
  if (team_rank() == 0) sums[row] = sum;
}
