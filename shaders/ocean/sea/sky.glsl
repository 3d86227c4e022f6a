// Reading the sky that cuda/ocean/sea/sky.cu has painted.
#include "frame.glsl"

uniform sampler2D sky;

vec2 sky_place(vec3 ray) { return 0.5 + SKY_RIM * ray.xz / (1.0 + ray.y); }

// The sky just over the horizon beyond a place, and how much of the place is lost in it.
// Everything is lost by `reach`, so the sea never shows an edge.
vec4 haze_at(vec3 place, float reach) {
  vec3 ray = place - eye;
  float away = length(ray);
  float thickness = 1.0 / (1.0 + max(eye.y - place.y, 0.0) / 1800.0);  // the haze lies low
  float clear = exp(-away * haze_density * thickness) * smoothstep(reach, 0.6 * reach, length(ray.xz));
  vec3 beyond = textureLod(sky, 0.5 + SKY_RIM * ray.xz / (length(ray.xz) + 1e-3), 0.0).rgb;
  return vec4(mix(beyond, haze_colour, smoothstep(0.1, 0.7, -ray.y / away)), 1.0 - clear);
}
