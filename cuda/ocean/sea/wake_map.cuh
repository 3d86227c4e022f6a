// The wake map lies on the water and covers what the camera sees of it. Like the picture itself it is in perspective,
// so a wake has about one texel to a pixel whether it is ten metres away or ten kilometres.
#include "vector.cuh"

// A place `ahead` of the eye and `aside` to its right has depth = tilt · ahead + lift, and texture coordinates
// u = 1/2 + spread · aside / depth and v = rise · (ahead - first) / depth.
SHARED struct WakeMap {
  vec2 eye, forward;  // on the water; `forward` is a unit vector
  float tilt, lift, spread, rise;
  float first, last;  // m ahead, at v = 0 and v = 1
  int width, height;  // texels
};

RULE float depth_at(const WakeMap& map, float ahead) { return map.tilt * ahead + map.lift; }
RULE float column_at(const WakeMap& map, float ahead, float aside) {
  return map.width * (0.5f + map.spread * aside / depth_at(map, ahead));
}
RULE float row_at(const WakeMap& map, float ahead) {
  return map.height * map.rise * (ahead - map.first) / depth_at(map, ahead);
}

struct Texel {
  vec2 place;
  float wide, deep;  // m that it covers, across the view and along it
};

RULE Texel texel_at(const WakeMap& map, int column, int row) {
  const float v = (row + 0.5f) / map.height, ahead = (map.rise * map.first + v * map.lift) / (map.rise - v * map.tilt);
  const float depth = depth_at(map, ahead), wide = depth / (map.spread * map.width);
  const vec2 place =
      map.eye + map.forward * ahead + right_of(map.forward) * ((column + 0.5f - 0.5f * map.width) * wide);
  return {place, wide, depth * depth / (map.rise * depth_at(map, map.first) * map.height)};
}

// How many metres a texel covers along the unit vector `way`.
RULE float blur_along(const WakeMap& map, const Texel& texel, vec2 way) {
  return fabsf(dot(way, map.forward)) * texel.deep + fabsf(cross(way, map.forward)) * texel.wide;
}

// What ships and surf do to the water at one texel.
struct Stir {
  float froth;   // toward 1 the water is covered in foam
  vec2 slope;    // of the waves that ships make
  float bubbles;  // under the surface; they turn the water pale green, and outlast the foam
};

// As four signed 16-bit numbers in one word, so that one atomic addition adds them all, in any order.
RULE i64 pack(const Stir& stir) {
  const auto field = [](float value, int number) { return i64(rintf(value * 255)) * (1ll << 16 * number); };
  return field(stir.froth, 0) + field(stir.slope.x, 1) + field(stir.slope.y, 2) + field(stir.bubbles, 3);
}

// One of the four, in 255ths.
RULE int unpack(i64 sum, int number) { return int((sum + 0x8000800080008000ull) >> 16 * number & 0xFFFF) - 0x8000; }
