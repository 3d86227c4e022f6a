// The ground in each look, with the far crowd laid over it.
#include "city/spot.glsl"
#if FLAT
#include "city/flat_ground.glsl"
#else
#include "city/lit_ground.glsl"
#endif

uniform sampler2D dots;  // the splatted people: their mean colour, and how much of the screen they cover

out vec4 light;

// From afar the crowd is a haze of its own colours. It hides the ground, and where it is dense it shines.
vec3 under_crowd(vec3 colour, float dry) {
#if HEAT
  return colour;
#else
  float afar = smoothstep(40.0, DAY == 1 ? 1800.0 : 900.0, distance(eye, place));
  vec3 glow = crowd_light(place.xz) * dry;
  vec4 seen = texelFetch(dots, ivec2(on_screen() * vec2(textureSize(dots, 0))), 0);
  float cover = 1.0 - exp(-2.2 * seen.a), throng = seen.a / (seen.a + 4.0);
  // Where dots overlap, they can show no more by their number, so the density sets their brightness.
  seen.rgb *= mix(1.0, 0.4 + 1.9 * max(max(glow.r, glow.g), glow.b), min(2.5 * throng, 1.0) * (1.0 - 0.8 * seen.g));
#if NIGHT
  return colour * (1.0 - cover) + glow * mix(0.05, 0.24, afar) + seen.rgb * (0.8 * cover + 0.75 * throng);
#elif DAY
  colour = colour * (1.0 - 0.8 * afar * max(max(glow.r, glow.g), glow.b)) + glow * glow * 0.35 * afar;
  return colour * (1.0 - cover) + seen.rgb * (0.8 * cover + 0.45 * throng);
#else
  return colour * (1.0 - cover) + glow * glow * 0.2 * afar + seen.rgb * (0.9 * cover + 0.3 * throng);
#endif
#endif
}

void main() {
  Spot spot = spot_here();
  light = vec4(hazed(under_crowd(ground_light(spot), 1.0 - 0.7 * spot.cover.r), place), 1.0);
}
