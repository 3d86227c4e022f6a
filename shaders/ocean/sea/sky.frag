// The sky, with what is too sharp for its texture: the disc of the sun or moon, and the stars.
#include "noise.glsl"
#include "ocean/sea/sky.glsl"

in vec2 screen;
out vec4 light;

float starlight(vec2 place) {
  vec2 grid = place * 420.0;
  ivec2 cell = ivec2(grid);
  vec2 apart = fract(grid) - 0.25 - 0.5 * vec2(hash(cell + 900), hash(cell + 1800));
  return pow(hash(cell), 45.0) * exp(-70.0 * dot(apart, apart));
}

void main() {
  vec3 ray = view_ray(screen);
  vec2 place = sky_place(normalize(vec3(ray.x, max(ray.y, -0.008), ray.z)));
  vec4 painted = textureLod(sky, place, 0.0);
  float disc = smoothstep(0.0135, 0.0115, distance(ray, towards_sun));
  light = vec4(painted.rgb + sun_colour * (disc * 24.0 * painted.a * painted.a), 1.0);
#if STARS
  light.rgb += 1.6 * starlight(place) * painted.a * smoothstep(0.02, 0.25, ray.y);
#endif
}
