// A ship in its own colours, weathered: uneven plating, streaks that run down its sides, and a wet waterline.
#include "noise.glsl"
#include "surface.glsl"

uniform float surface_height;
uniform bool mirrored;  // in the water's reflection, where what is under water must not show

out vec4 light;

void main() {
  vec3 paint = albedo;
#if FULL_QUALITY
  float worn = smoothstep(0.35, 0.6, material.x);                            // glossy things stay clean
  float sharp = 1.0 - smoothstep(0.3, 1.2, length(fwidth(model_place)));  // finer than a pixel, patterns would shimmer
  bool level = abs(surface_normal.y) > 0.7;
  vec2 across = level ? model_place.xz : vec2(model_place.x + model_place.z, model_place.y);
  float plate = hash(ivec2(floor(across * vec2(0.17, 0.4))));
  float streak = noise(across * (level ? vec2(0.035, 0.45) : vec2(0.9, 0.09)));
  paint *= 1.0 + worn * mix(0.4, 1.0, sharp) * (0.1 * plate - 0.05 - 0.2 * streak * streak + 0.06);
#endif
  paint *= mix(0.8, 1.0, smoothstep(0.0, 5.0, place.y - surface_height));  // the sea hides half the sky from low parts
  if (mirrored && place.y < surface_height) paint = vec3(0.004, 0.025, 0.05);
  light = vec4(lit_surface(paint), 1.0);
}
