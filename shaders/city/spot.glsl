// What kind of ground a pixel shows.
#include "city/surroundings.glsl"

uniform sampler2D outlines;  // signed distances to water, greenery, streets and paths: see outlines.cu

in vec3 place;

const vec3 UP = vec3(0.0, 1.0, 0.0);
const float EDGE_REACH = 3.0;  // texels

vec2 on_screen() { return gl_FragCoord.xy / vec2(picture_width, picture_height); }

struct Spot {
  vec4 inside;  // m into water, greenery, a street and a path
  vec4 cover;   // how much of the pixel each takes
  vec4 mood;
  float pixel;  // m
  float reach;  // m, past which `inside` tells no more
};

Spot spot_here() {
  Spot spot;
  vec2 across = dFdx(place.xz), down = dFdy(place.xz);
  spot.pixel = sqrt(0.5 * (dot(across, across) + dot(down, down)));
  spot.reach = EDGE_REACH * (map_box.z - map_box.x) / float(textureSize(outlines, 0).x);
  spot.inside = (texture(outlines, on_map(place.xz), -0.7) * 2.0 - 1.0) * spot.reach;
  spot.cover = clamp(0.5 + spot.inside / min(spot.pixel, 1.5 * spot.reach), 0.0, 1.0);
  spot.mood = texture(moods, on_map(place.xz), -0.7);
  return spot;
}

// How much of a pixel a line covers, `off` metres from its middle.
float line(float off, float width, float pixel) {
  return clamp((0.5 * max(width, pixel) - abs(off)) / pixel + 0.5, 0.0, 1.0) * min(width / pixel, 1.0);
}

float grid_lines(float spacing, float width, float pixel) {
  vec2 off = (fract(place.xz / spacing + 0.5) - 0.5) * spacing;
  return max(line(off.x, width, pixel), line(off.y, width, pixel)) * (1.0 - smoothstep(0.15, 0.4, pixel / spacing));
}
