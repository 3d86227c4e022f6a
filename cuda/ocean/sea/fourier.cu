// The inverse fast Fourier transform of square grids of complex numbers.
// A 2D transform is a 1D transform of every column and then of every row. This kernel does the columns and writes
// them out as rows, so running it twice does both and leaves the grid the right way round.
#include "vector.cuh"

constexpr int FOURIER_SIZE = 256;
constexpr int FOURIER_LANES = 16;  // columns to a team: neighbours in memory for the GPU, and SIMD lanes for the CPU

RULE int reverse_bits(int index) {
  int reversed = 0;
  for (int bit = 1; bit < FOURIER_SIZE; bit *= 2) reversed = reversed * 2 + ((index & bit) != 0);
  return reversed;
}

// A grid is its real plane and then its imaginary plane. `turns[k]` is e^(2πik / FOURIER_SIZE). Nothing is scaled.
TEAM_KERNEL(128) transform_columns(i64 team, const float* RESTRICT from, float* RESTRICT to, const vec2* turns) {
  constexpr int SIZE = FOURIER_SIZE, LANES = FOURIER_LANES, PLANE = SIZE * SIZE;
  constexpr int PITCH = LANES + ON_GPU;  // an odd pitch spreads the rows over the banks of shared memory
  TEAM_SHARED float real[SIZE * PITCH];
  TEAM_SHARED float imaginary[SIZE * PITCH];
  const int grid = team / (SIZE / LANES), first_column = team % (SIZE / LANES) * LANES;
  from += grid * 2 * PLANE + first_column;
  to += grid * 2 * PLANE + first_column * SIZE;

  FOR_TEAM(row, SIZE) {
    const int at = reverse_bits(row) * PITCH;
    SIMD for (int lane = 0; lane < LANES; ++lane) {
      real[at + lane] = from[row * SIZE + lane];
      imaginary[at + lane] = from[PLANE + row * SIZE + lane];
    }
  }
  team_sync();

  // Cooley and Tukey: each round joins pairs of transforms of length `span` into transforms twice as long.
  for (int span = 1, turn_step = SIZE / 2; span < SIZE; span *= 2, turn_step /= 2) {
    FOR_TEAM(butterfly, SIZE / 2) {
      const int within = butterfly & (span - 1), even = (2 * butterfly - within) * PITCH, odd = even + span * PITCH;
      const vec2 turn = turns[within * turn_step];
      SIMD for (int lane = 0; lane < LANES; ++lane) {
        const float x = real[odd + lane] * turn.x - imaginary[odd + lane] * turn.y;
        const float y = real[odd + lane] * turn.y + imaginary[odd + lane] * turn.x;
        real[odd + lane] = real[even + lane] - x;
        imaginary[odd + lane] = imaginary[even + lane] - y;
        real[even + lane] += x;
        imaginary[even + lane] += y;
      }
    }
    team_sync();
  }

  for (int lane = 0; lane < LANES; ++lane) {
    FOR_TEAM(row, SIZE) {
      to[lane * SIZE + row] = real[row * PITCH + lane];
      to[PLANE + lane * SIZE + row] = imaginary[row * PITCH + lane];
    }
  }
}
