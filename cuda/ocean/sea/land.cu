// Paints a map of each island, sunlight and shadows included, so that drawing it takes one texture read a pixel.
#include "half.cuh"
#include "ocean/sea/daylight.cuh"
#include "ocean/sea/relief.cuh"

// The islands of a square of `across`² tiles, as the centre's x and z and the radius, which is 0 in open water.
KERNEL survey_islands(i64 i, Chart chart, vec2 first_tile, int across, vec3* islands) {
  const Island island = island_at(chart, (first_tile + vec2{i % across + 0.5f, i / across + 0.5f}) * ISLAND_TILE);
  islands[i] = {island.centre.x, island.centre.y, island.radius};
}

// The square round one island, as size² texels.
SHARED struct IslandMap {
  Chart chart;
  vec2 centre;
  int size;
  float* heights;  // (size, size) m
};

RULE vec2 offset_of(const IslandMap& map, const Island& island, i64 i) {
  return vec2{2 * (i % map.size) + 1.0f - map.size, 2 * (i / map.size) + 1.0f - map.size} * (island.radius / map.size);
}

RULE float height_at(const IslandMap& map, float column, float row) {
  const float last = map.size - 1.001f, x = clamp(column, 0.0f, last), y = clamp(row, 0.0f, last);
  const float* at = map.heights + int(y) * map.size + int(x);
  return mix(mix(at[0], at[1], x - int(x)), mix(at[map.size], at[map.size + 1], x - int(x)), y - int(y));
}

KERNEL raise_island(i64 i, const IslandMap& map) {
  const Island island = island_at(map.chart, map.centre);
  map.heights[i] = greater(land_height(island, map.centre + offset_of(map, island, i)), -40.0f);
}

// How much of the sun clears the hills, with a soft edge. `texel` is in metres.
RULE float hill_shadow(const IslandMap& map, vec3 towards_sun, float column, float row, float height, float texel) {
  float clearance = 1;
  for (float along = 2 * texel; along < 1100 && clearance > -0.04f; along *= 1.3f) {
    const float ground = height_at(map, column + towards_sun.x * along / texel, row + towards_sun.z * along / texel);
    clearance = lesser(clearance, (height + 1 + towards_sun.y * along - ground) / along);
  }
  return smoothstep(-0.04f, 0.06f, clearance);
}

RULE vec3 wet_sand() { return {0.3f, 0.25f, 0.16f}; }

// The colour of dry land `at` a place on its island: sand, then grass, with forest in the hollows and rock where it is
// steep. `hollow` is how many metres it lies below its surroundings, and `fine` how much detail the map can hold.
RULE vec3 ground_colour(u32 key, vec2 at, float height, float flatness, float hollow, float fine) {
  const float patches = layered_noise(key, at * (1 / 120.0f), 4, 0.6f);
  const float grain = smooth_noise(key, at * (1 / 6.0f)) * fine;
  const float soil = smoothstep(1.7f, 2.6f, height + patches + 0.4f * grain);
  const float rock = smoothstep(0.62f, 0.52f, flatness + 0.16f * patches + 0.05f * grain + 0.012f * hollow);
  const float damp = patches + 0.06f * hollow - 0.0007f * height + 0.08f * grain;
  const float forest = soil * (1 - rock) * smoothstep(-0.26f, -0.16f, damp);

  const vec3 sand = mix(wet_sand(), {0.6f, 0.48f, 0.3f}, smoothstep(0.25f, 0.8f, height));
  const float dry = saturate01(0.35f - patches + 0.2f * grain);
  const vec3 grass = mix(vec3{0.1f, 0.16f, 0.035f}, {0.22f, 0.21f, 0.07f}, dry);
  const float veins = layered_noise(key, at * 0.045f + vec2{0, height * 0.02f}, 3, 0.7f);
  const vec3 stone = vec3{0.23f, 0.19f, 0.14f} * (1 + 0.5f * veins + 0.35f * grain);
  const vec3 bare = mix(mix(sand, grass, soil), stone, rock);
  if (forest == 0) return bare;

  const float young = saturate01(0.5f + smooth_noise(key + 5, at * (1 / 26.0f)));
  const float gap = cell_noise<0>(key, vec3{at.x, at.y, 0} * (1 / 9.0f));  // between the crowns
  const vec3 leaves = mix(vec3{0.025f, 0.07f, 0.02f}, {0.075f, 0.125f, 0.025f}, young);
  return mix(bare, leaves * (1 + fine * (0.55f - 1.3f * gap)), forest);
}

// The light that falls on a slope, given the shares of the sun and of the sky that the hills leave it.
RULE vec3 light_on(const Daylight& day, vec3 normal, float sun, float sky) {
  const float facing = greater(dot(normal, day.towards_sun), 0.0f) + 0.07f;  // a little comes from the ground nearby
  return day.sun * (facing * sun) + mix(day.zenith, day.horizon, 0.6f) * (sky * (0.6f + 0.4f * normal.y));
}

// A texel is the light that leaves the ground, and its height.
KERNEL paint_island(i64 i, const IslandMap& map, const Daylight& day, half* texels) {
  const Island island = island_at(map.chart, map.centre);
  const float column = i % map.size, row = i / map.size, texel = 2 * island.radius / map.size, height = map.heights[i];
  vec3 light = wet_sand() * light_on(day, {0, 1, 0}, 1, 1);
  if (height > 0) {
    const auto around = [&](float right, float down) { return height_at(map, column + right, row + down); };
    const float wide = 22 / texel, fine = smoothstep(7, 2.5f, texel);
    const float hollow = (around(wide, 0) + around(-wide, 0) + around(0, wide) + around(0, -wide)) / 4 - height;
    const vec3 normal = normalise(vec3{around(-1, 0) - around(1, 0), 2 * texel, around(0, -1) - around(0, 1)});
    const float sun = mix(0.1f, 1, hill_shadow(map, day.towards_sun, column, row, height, texel));
    const vec3 colour = ground_colour(u32(island.key >> 24), offset_of(map, island, i), height, normal.y, hollow, fine);
    light = colour * light_on(day, normal, sun, clamp(1 - 0.07f * hollow, 0.45f, 1.2f));
  }
  store_texel(texels, i, light.x, light.y, light.z, height);
}
