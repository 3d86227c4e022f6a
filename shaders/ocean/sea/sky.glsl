// Reading the sky that cuda/ocean/sea/sky.cu has painted.
#include "frame.glsl"

uniform sampler2D sky;

vec2 sky_place(vec3 ray) { return 0.5 + SKY_RIM * ray.xz / (1.0 + ray.y); }

// How much of a place is lost in the sky that is just over the horizon `beyond` it.
// Everything is lost by `reach`, so the sea never shows an edge.
float haze_at(vec3 place, float reach, out vec3 beyond) {
  vec3 ray = place - eye;
  float away = length(ray);
  float thickness = 1.0 / (1.0 + max(eye.y - place.y, 0.0) / 800.0);  // the haze lies low
  float clear = exp(-away * haze_density * thickness) * smoothstep(reach, 0.6 * reach, length(ray.xz));
  beyond = textureLod(sky, 0.5 + 1.008 * SKY_RIM * ray.xz / (length(ray.xz) + 1e-3), 0.0).rgb;
  beyond = mix(beyond, haze_colour, smoothstep(0.1, 0.7, -ray.y / away));
  return 1.0 - clear;
}
