// What lies beyond the slab: the sky above the horizon, and below it a floor that darkens toward the viewer.
#include "city/surroundings.glsl"

in vec2 screen;
out vec4 light;

void main() {
#if FLAT
  light = vec4(haze_colour, 1.0);
#else
  vec3 way = view_ray(screen);
  vec3 colour = sky_towards(way) * mix(vec3(1.0), vec3(0.035, 0.05, 0.08), 1.0 - exp(5.0 * min(way.y, 0.0)));
#if DAY
  if (way.y > 0.0) {
    float cloud = smoothstep(0.5, 0.78, fractal_noise(way.xz / (way.y + 0.09) * vec2(1.1, 1.7) + 0.01 * seconds, 4));
    colour = mix(colour, vec3(1.0, 0.93, 0.84), 0.85 * cloud * smoothstep(0.0, 0.07, way.y));
  }
#else
  vec2 among_stars = vec2(atan(way.z, way.x), way.y) * 260.0;
  float star = pow(hash(ivec2(floor(among_stars))), 120.0) * max(1.0 - 2.5 * length(fract(among_stars) - 0.5), 0.0);
  colour += star * smoothstep(0.0, 0.15, way.y);
#endif
  light = vec4(colour, 1.0);
#endif
}
