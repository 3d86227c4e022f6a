// Noise for clouds, foam and hills.
#include "random.cuh"
#include "vector.cuh"

RULE u32 lattice_bits(u32 key, int x, int y, int z = 0) {
  u32 bits = key * 0x27D4EB2Fu + u32(x) * 0x9E3779B1u + u32(y) * 0x85EBCA77u + u32(z) * 0xC2B2AE3Du;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
  bits = (bits ^ bits >> 13) * 0x297A2D39u;
  return bits ^ bits >> 16;
}

// The `third`th ten bits, as a number from 0 to 1.
RULE float ten_bits(u32 bits, int third) { return float(int(bits >> 10 * third & 1023)) * (1 / 1023.0f); }

// Perlin's gradient noise, from about -1 to 1. It repeats after `period`, which is a power of two; 0 never does.
RULE float smooth_noise(u32 key, vec2 at, int period = 0) {
  const float left = floorf(at.x), top = floorf(at.y), x = at.x - left, y = at.y - top;
  const auto corner = [&](int right, int down) {
    const u32 bits = lattice_bits(key, (int(left) + right) & (period - 1), (int(top) + down) & (period - 1));
    return (ten_bits(bits, 0) - 0.5f) * (x - right) + (ten_bits(bits, 1) - 0.5f) * (y - down);
  };
  const auto ease = [](float t) { return t * t * t * polynomial(t, 10.0f, -15.0f, 6.0f); };
  return 3.6f * mix(mix(corner(0, 0), corner(1, 0), ease(x)), mix(corner(0, 1), corner(1, 1), ease(x)), ease(y));
}

// Layers of it, each twice as fine as the last and `falloff` times as strong.
RULE float layered_noise(u32 key, vec2 at, int layers, float falloff = 0.5f, int period = 0) {
  float sum = 0, strength = 1 - falloff;
  for (int layer = 0; layer < layers; ++layer, at = at * 2 + vec2{0.37f, 0.61f}, period *= 2, strength *= falloff)
    sum += strength * smooth_noise(key + layer, at, period);
  return sum;
}

// Worley's noise: the distances to the nearest two of points scattered one to a cell. `depth` is 0 for a plane, 1 for
// space.
template <int depth> RULE vec2 cell_distances(u32 key, vec3 at, int period = 0) {
  const vec3 cell{floorf(at.x), floorf(at.y), floorf(at.z)}, within = at - cell;
  float nearest = 9, second = 9;
  for (int z = -depth; z <= depth; ++z)
    for (int y = -1; y <= 1; ++y)
      for (int x = -1; x <= 1; ++x) {
        const int wrap = period - 1;
        const u32 bits =
            lattice_bits(key, (int(cell.x) + x) & wrap, (int(cell.y) + y) & wrap, (int(cell.z) + z) & wrap);
        const vec3 apart = vec3{x + ten_bits(bits, 0), y + ten_bits(bits, 1), depth * (z + ten_bits(bits, 2))} - within;
        second = lesser(second, greater(nearest, dot(apart, apart)));
        nearest = lesser(nearest, dot(apart, apart));
      }
  return {sqrtf(nearest), sqrtf(second)};
}
template <int depth> RULE float cell_noise(u32 key, vec3 at, int period = 0) {
  return cell_distances<depth>(key, at, period).x;
}
