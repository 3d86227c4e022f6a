// Paints the sky once for each weather, marching a ray through the clouds for every texel.
// The picture is stereographic, with the zenith in the middle and the horizon round the edge. That has no seam, needs
// no arctangent to look up, and spends the most texels near the horizon, where the camera looks.
#include "half.cuh"
#include "ocean/sea/daylight.cuh"
#include "ocean/sea/noise.cuh"

constexpr int COVER_SIZE = 256;
constexpr int BILLOW_SIZE = 32;
constexpr float SKY_RIM = 0.49f;  // the horizon's radius, in texture coordinates
constexpr float CLOUD_BASE = 1300, CLOUD_DEPTH = 2100, EARTH_RADIUS = 4.5e6f;  // m; a small earth gathers fewer clouds

// Tables of noise that tile: reading one is far cheaper than making noise at each step of a ray.
SHARED struct CloudNoise {
  float* cover;    // (COVER_SIZE, COVER_SIZE) where clouds stand, and how tall
  float* billows;  // (BILLOW_SIZE, BILLOW_SIZE, BILLOW_SIZE) the bulges that are carved into them
};

KERNEL fill_cloud_noise(i64 i, CloudNoise noise, u32 key) {
  const vec2 at = vec2{float(i % COVER_SIZE), float(i / COVER_SIZE)} * (1.0f / COVER_SIZE);
  noise.cover[i] = layered_noise(key, at * 16, 3, 0.5f, 16) + 0.3f * smooth_noise(key + 9, at * 4, 4);
  if (i >= BILLOW_SIZE * BILLOW_SIZE * BILLOW_SIZE) return;
  const vec3 cell{float(i % BILLOW_SIZE), float(i / BILLOW_SIZE % BILLOW_SIZE), float(i / BILLOW_SIZE / BILLOW_SIZE)};
  const float distance = cell_noise<1>(key, cell * (4.0f / BILLOW_SIZE), 4);
  noise.billows[i] = distance * distance;
}

// Reads a square table that spans 0 to 1 and repeats.
template <int size> RULE float read_plane(const float* table, float x, float y) {
  const float left = floorf(x * size), top = floorf(y * size), across = x * size - left;
  const int a = int(left) & (size - 1), b = (a + 1) & (size - 1);
  const int upper = (int(top) & (size - 1)) * size, lower = (upper + size) & (size * size - 1);
  return mix(mix(table[upper + a], table[upper + b], across), mix(table[lower + a], table[lower + b], across),
             y * size - top);
}

RULE float billow(const CloudNoise& noise, vec3 at) {
  const float below = floorf(at.y * BILLOW_SIZE);
  const auto slice = [&](int y) {
    return read_plane<BILLOW_SIZE>(noise.billows + (y & (BILLOW_SIZE - 1)) * BILLOW_SIZE * BILLOW_SIZE, at.x, at.z);
  };
  return mix(slice(int(below)), slice(int(below) + 1), at.y * BILLOW_SIZE - below);
}

// Positive inside a cloud, growing with depth; y is the height above the clouds' base. Each `detail` carves finer.
RULE float cloud_shape(const CloudNoise& noise, float clouds, vec3 at, int detail) {
  const float height = at.y * (1 / CLOUD_DEPTH);
  float shape = read_plane<COVER_SIZE>(noise.cover, at.x * (1 / 64e3f), at.z * (1 / 64e3f)) + 0.95f * clouds - 0.36f;
  shape -= height * (0.25f + 0.55f * height) + greater(0.05f - height, 0.0f) * 5;
  float scale = 1 / 3600.0f, depth = 0.27f;
  for (int k = 0; k < detail && shape > 0; ++k, scale *= 2.9f, depth *= 0.45f)
    shape -= depth * billow(noise, at * scale);
  return shape;
}

RULE vec3 clear_sky(const Daylight& day, vec3 ray) {
  const float from_sun = 1 - dot(ray, day.towards_sun), low = exponential(-6.5f * ray.y);
  const vec3 blue = mix(day.zenith, day.horizon, 0.72f * low + 0.28f * exponential(-2.2f * ray.y) * (1 - ray.y));
  const float halo = 0.9f * exponential(-220 * from_sun) + 0.26f * exponential(-20 * from_sun);
  const float band = 0.85f * low * low * exponential(-2.0f * from_sun);
  return blue * (1 - 0.8f * band * smoothstep(0.3f, 0.1f, day.towards_sun.y)) + day.glow * (halo + band);
}

// The light that a bit of cloud sends toward the eye. `forward` is how much more it sends for being near the sun.
RULE vec3 cloud_light(const CloudNoise& noise, const Daylight& day, float clouds, vec3 at, float shape, float forward) {
  const auto depth_at = [&](float away, int detail) {
    return greater(cloud_shape(noise, clouds, at + day.towards_sun * away, detail), 0.0f);
  };
  const float shade = 4 * shape + 13 * depth_at(130, 2) + 11 * depth_at(520, 1);
  const float sunlit = forward * exponential(-shade) + 0.17f / (1 + 0.5f * shade);  // at once, and after many bounces
  const float open = mix(0.5f, 1.0f, saturate01(at.y * (2.2f / CLOUD_DEPTH))) / (1 + 1.6f * shape);
  return day.sun * sunlit + mix(day.zenith, day.horizon, 0.62f) * open;
}

// Thin streaks, far above the rest.
RULE float cirrus(const CloudNoise& noise, vec3 ray) {
  const float x = ray.x / (ray.y + 0.12f), z = ray.z / (ray.y + 0.12f);
  const auto read = [&](float u, float v) { return read_plane<COVER_SIZE>(noise.cover, u, v); };
  const float swirl = read(0.021f * x, 0.021f * z + 0.3f);
  const float streaks =
      read(0.04f * (x + z), 0.21f * (x - z) + 0.11f * swirl) + 0.5f * read(0.3f * x, 0.5f * z + 0.2f * swirl);
  return 0.3f * smoothstep(-0.1f, 1.1f, streaks * 0.6f + swirl) * smoothstep(0.02f, 0.2f, ray.y);
}

// A texel is the sky's light, and how much of the sun or stars would show through the clouds there.
KERNEL paint_sky(i64 i, int size, int steps, const Daylight& day, CloudNoise noise, half* texels) {
  vec2 at = vec2{i % size + 0.5f - 0.5f * size, i / size + 0.5f - 0.5f * size} * (1 / (SKY_RIM * size));
  if (dot(at, at) > 1) at = normalise(at);
  const float square = lesser(dot(at, at), 1.0f);
  const vec3 ray = vec3{2 * at.x, 1 - square, 2 * at.y} * (1 / (1 + square)), sky = clear_sky(day, ray);
  const float from_sun = 1 - dot(ray, day.towards_sun);
  const float forward = 0.3f + 0.35f * exponential(-3 * from_sun) + 1.1f * exponential(-30 * from_sun);
  // In fair weather the clouds part for the sun.
  const float clouds = day.clouds - 0.5f * exponential(-170 * from_sun) * smoothstep(0.7f, 0.5f, day.clouds);

  const auto distance_to = [&](float height) {  // the ground curves away beneath the ray
    return 2 * height / (ray.y + sqrtf(ray.y * ray.y + 2 * height / EARTH_RADIUS));
  };
  const float start = distance_to(CLOUD_BASE), end = distance_to(CLOUD_BASE + CLOUD_DEPTH),
              stride = (end - start) / steps;
  vec3 light{};
  float clear = 1;
  for (float along = start + stride * 0.25f * unit_float(lattice_bits(0, i, 0));
       along < end && clear > 0.02f && ray.y > 0.004f;) {
    const vec3 place{ray.x * along, along * (ray.y + along * (0.5f / EARTH_RADIUS)) - CLOUD_BASE, ray.z * along};
    const float shape = cloud_shape(noise, clouds, place, steps > 32 ? 4 : 3);
    // Clear air is crossed in long strides.
    const float step = clamp(-shape * lesser(1400.0f, 700 / ray.y), 0.25f * stride, 3 * stride);
    if (shape > 0) {
      const float stopped = clear * (1 - exponential(-step * 0.11f * lesser(shape, 0.1f)));
      const float seen = exponential(-along * (1 / 34e3f)) * smoothstep(0.004f, 0.03f, ray.y);
      light = light + mix(sky, cloud_light(noise, day, clouds, place, shape, forward), seen) * stopped;
      clear -= stopped;
    }
    along += step;
  }
  const float through = greater(clear - 0.02f, 0.0f) / 0.98f;
  const vec3 behind = mix(sky, day.sun * forward * 0.7f + day.horizon * 0.6f, cirrus(noise, ray));
  light = light * ((1 - through) / greater(1 - clear, 1e-6f)) + behind * through;
  store_texel(texels, i, light.x, light.y, light.z, through);
}
