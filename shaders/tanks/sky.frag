// An evening sky, which meets the haze at the horizon.
#include "frame.glsl"

uniform sampler2D grain;

in vec2 screen;
out vec4 light;

void main() {
  vec3 ray = view_ray(screen);
  float height = max(ray.y, 0.0), sunward = max(dot(ray, towards_sun), 0.0);
  vec3 sky = mix(vec3(0.85, 0.5, 0.3), vec3(0.1, 0.17, 0.36), 1.0 - exp(-7.0 * height));
  float cloud = smoothstep(0.52, 0.75, texture(grain, ray.xz / (height + 0.08) * vec2(0.05, 0.1)).r);
  sky = mix(sky, vec3(0.8, 0.48, 0.38), 0.6 * cloud) + sun_colour * (0.2 * pow(sunward, 12.0) + pow(sunward, 900.0));
  light = vec4(mix(haze_colour, sky, smoothstep(0.0, 0.05, height)), 1.0);
}
