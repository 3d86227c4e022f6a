// Spectral waves. Each cascade is a grid of sine waves with random phases, summed by a Fourier transform.
#include "half.cuh"
#include "ocean/sea/fourier.cu"
#include "ocean/sea/spectrum.cuh"
#include "ocean/sea/water.cuh"

constexpr int WAVE_GRIDS = 3;          // complex grids to a cascade; each carries two real fields
constexpr float WAVE_PERIOD = 1024.0f;  // s. The sea repeats after this, so that time never outgrows a float
constexpr int SIZE = FOURIER_SIZE, PLANE = SIZE * SIZE;

// Whole waves across the tile, for a row or column of the transform: 0, 1, ..., and then ..., -2, -1.
RULE int cycles(int index) { return index < SIZE / 2 ? index : index - SIZE; }

// A complex normal number whose mean square is 1.
RULE vec2 random_amplitude(u64 bits) {
  return direction(TAU * unit_float(bits)) * sqrtf(-logarithm(1 - unit_float(bits >> 32)));
}

// Draws the waves of one cascade, which keeps those from `shortest` to `longest` metres.
// `amplitudes` is four planes: the complex amplitude of each wave, and of the wave that runs against it.
KERNEL draw_waves(i64 i, Wind wind, Tile tile, float shortest, float longest, u64 seed, int cascade,
                  float* amplitudes) {
  const int column = i % SIZE, row = i / SIZE, opposite = (SIZE - row) % SIZE * SIZE + (SIZE - column) % SIZE;
  const float spacing = TAU / tile.width;
  const vec2 wave = vec2{float(cycles(column)), float(cycles(row))} * spacing;
  const float wavenumber = length(wave);
  vec2 amplitude{};
  if (wavenumber > TAU / longest && wavenumber <= TAU / shortest) {
    const float heading = arctangent(wave.y, wave.x) + arctangent(tile.axis.y, tile.axis.x);
    amplitude = random_amplitude(random_bits(seed, i, cascade)) *
                (spacing * sqrtf(0.5f * wave_density(wind, wavenumber, heading)));
  }
  amplitudes[i] = amplitudes[2 * PLANE + opposite] = amplitude.x;
  amplitudes[PLANE + i] = amplitudes[3 * PLANE + opposite] = amplitude.y;
}

// Turns each wave to its phase at `seconds`, one row to a team. Every field is the height times a factor, and
// because the fields are real, one can ride in the imaginary part of another:
//   grid 0: height, and shift along rows    grid 1: shift across rows, and squeeze    grid 2: the two slopes
TEAM_KERNEL(256) advance_waves(i64 team, const Water& water, const float* RESTRICT amplitudes, float seconds,
                               float* RESTRICT grids) {
  const int cascade = team / SIZE, row = team % SIZE;
  const float spacing = TAU / water.tiles[cascade].width;
  const float* from = amplitudes + cascade * 4 * PLANE + row * SIZE;
  float* to = grids + cascade * WAVE_GRIDS * 2 * PLANE + row * SIZE;
  SIMD FOR_TEAM(column, SIZE) {
    const float along = cycles(column) * spacing, across = cycles(row) * spacing;
    const float wavenumber = sqrtf(along * along + across * across) + 1e-9f;
    const float turns = rintf(sqrtf(GRAVITY * wavenumber) * (WAVE_PERIOD / TAU)) * (seconds / WAVE_PERIOD);
    const SineCosine phase = sine_cosine(TAU * (turns - floorf(turns)));
    const float a = from[column], b = from[PLANE + column], c = from[2 * PLANE + column], d = from[3 * PLANE + column];
    const float real = (a + c) * phase.cosine + (b + d) * phase.sine;
    const float imaginary = (b - d) * phase.cosine - (a - c) * phase.sine;
    const auto store = [&](int grid, float x, float y) {
      to[2 * grid * PLANE + column] = real * x - imaginary * y;
      to[(2 * grid + 1) * PLANE + column] = real * y + imaginary * x;
    };
    store(0, 1 - along / wavenumber, 0);
    store(1, 0, across / wavenumber + wavenumber);
    store(2, -across, along);
  }
}

SHARED struct Breaking {
  float choppiness;           // how far water moves toward the crests; at 1 it moves in circles
  float onset[CASCADES];      // the squeeze at which a crest starts to break
  float lingering[CASCADES];  // the share of the last frame's foam that is left
};

// Unpacks the transformed grids, one row to a team. Foam forms where the water is squeezed together.
// A texel holds the slope along x and z, its square, and foam. Mipmaps average the square as well, which tells the
// shader how rough the waves are that have become too small to see.
TEAM_KERNEL(256) shape_waves(i64 team, const Water& water, const float* RESTRICT grids, const Breaking& breaking,
                             float* RESTRICT shifts, half* RESTRICT texels) {
  const int cascade = team / SIZE;
  const float* fields = grids + cascade * WAVE_GRIDS * 2 * PLANE + team % SIZE * SIZE;
  const vec2 axis = water.tiles[cascade].axis;
  const float choppiness = breaking.choppiness, onset = breaking.onset[cascade],
              lingering = breaking.lingering[cascade];
  SIMD FOR_TEAM(column, SIZE) {
    const i64 at = team * SIZE + column;
    const auto field = [&](int number) { return fields[number * PLANE + column]; };
    const auto turned = [&](int along) {  // from the tile's axes to the sea's
      return vec2{axis.x * field(along) - axis.y * field(along + 1), axis.y * field(along) + axis.x * field(along + 1)};
    };
    const float squeeze = field(3), left = shifts[4 * at + 3] * lingering;
    const vec2 shift = turned(1) * choppiness, slope = turned(4) * (1 / greater(1 - squeeze * choppiness, 0.4f));
    const float foam = greater(left < 1e-3f ? 0 : left, saturate01((squeeze - onset) * 11));
    shifts[4 * at] = shift.x;
    shifts[4 * at + 1] = field(0);
    shifts[4 * at + 2] = shift.y;
    shifts[4 * at + 3] = foam;
    store_texel(texels, at, slope.x, slope.y, dot(slope, slope), foam);
  }
}
