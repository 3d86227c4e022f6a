// What kernels need in order to decide what is drawn: the camera, and bins of meshes and strokes to fill.
#include "vector.cuh"

// The camera. Pixels count from the bottom left, as in GL.
SHARED struct Lens {
  vec3 eye, right, up, forward;
  vec2 size;           // of the picture, in pixels
  float focal_length;  // how many pixels high a thing of size 1 looks at distance 1
  float scale;         // pixels to a point
  float nearest;       // the near plane
};

// The pixel at x and y, and the depth along the view at z. The pixel means nothing unless z is beyond `nearest`.
RULE vec3 project(const Lens& lens, vec3 place) {
  const vec3 from_eye = place - lens.eye;
  const float depth = dot(from_eye, lens.forward), zoom = lens.focal_length / depth;
  return {fmaf(dot(from_eye, lens.right), zoom, 0.5f * lens.size.x),
          fmaf(dot(from_eye, lens.up), zoom, 0.5f * lens.size.y), depth};
}

// Whether any of a sphere may be in the picture.
RULE bool sees(const Lens& lens, vec3 centre, float radius) {
  const vec3 from_eye = centre - lens.eye;
  const float depth = dot(from_eye, lens.forward);
  const vec2 slope = lens.size * (0.5f / lens.focal_length);
  return depth > -radius && fabsf(dot(from_eye, lens.right)) < slope.x * depth + radius * length(vec2{1, slope.x}) &&
         fabsf(dot(from_eye, lens.up)) < slope.y * depth + radius * length(vec2{1, slope.y});
}

// How many points across a thing of `size` looks at `place`: the measure for choosing a level of detail.
RULE float apparent_size(const Lens& lens, vec3 place, float size) {
  return size * lens.focal_length / (lens.scale * greater(length(place - lens.eye), lens.nearest));
}

// sRGB and opacity, each from 0 to 1, in 32 bits with red lowest.
RULE u32 pack_colour(vec3 colour, float opacity = 1) {
  return u32(saturate01(colour.x) * 255 + 0.5f) | u32(saturate01(colour.y) * 255 + 0.5f) << 8 |
         u32(saturate01(colour.z) * 255 + 0.5f) << 16 | u32(saturate01(opacity) * 255 + 0.5f) << 24;
}

// One copy of a mesh: scaled, then turned, then moved.
SHARED struct Instance {
  vec4 rotation;  // a quaternion
  vec3 position;
  u32 tint;  // colours the materials that take a tint; an opacity below 1 darkens the whole copy, as for a wreck
  vec3 scale;
  float glow;  // makes the tinted materials shine
};

// A line with round ends, which faces the camera. With both ends in one place it is a dot.
SHARED struct Stroke {
  vec3 start;
  u32 colour;
  vec3 end;
  u32 end_colour;
  float width;     // in the world
  float points;    // the least width on the screen
  float glow;      // 0 is paint, which covers; above that it is light of this brightness, which adds
  float softness;  // 0 has a crisp edge; 1 fades from the middle outward
};

// Rows of one struct, in bins that threads append to. Bin k starts at row starts[k] and ends at starts[k + 1].
SHARED struct Bins {
  void* rows;
  const int* starts;
  int* counts;
};

// A full bin drops what is added.
template <class Row> RULE void append(const Bins& bins, int bin, const Row& row) {
  const int at = bins.starts[bin] + atomic_add(bins.counts + bin, 1);
  if (at < bins.starts[bin + 1]) ((Row*)bins.rows)[at] = row;
}
