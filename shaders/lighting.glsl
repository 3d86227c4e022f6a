// Sun, sky, shadows and haze, for every solid surface.
#include "frame.glsl"

uniform sampler2DShadow shadow_map;

// How much of the sun reaches a place, from 0 to 1. Shadows fade out toward the edge of the map.
float sunlight(vec3 place, vec3 normal) {
  vec3 at = (sun_projection * vec4(place + normal * shadow_texel * 1.5, 1.0)).xyz;
  float outside = smoothstep(0.9, 1.0, max(max(abs(at.x), abs(at.y)), abs(at.z)));
  if (outside >= 1.0) return 1.0;
  at = at * 0.5 + 0.5;
#if FULL_QUALITY
  vec3 step_a = vec3(0.8, 0.3, 0.0) * shadow_softness, step_b = vec3(-0.3, 0.8, 0.0) * shadow_softness;
  float lit = 0.25 * (textureLod(shadow_map, at + step_a, 0.0) + textureLod(shadow_map, at - step_a, 0.0) +
                      textureLod(shadow_map, at + step_b, 0.0) + textureLod(shadow_map, at - step_b, 0.0));
#else
  float lit = textureLod(shadow_map, at, 0.0);
#endif
  return mix(lit, 1.0, outside);
}

// The light that leaves a surface toward the eye: Lambert, a GGX highlight, and the sky's and ground's reflection.
// `lit` is the share of the sun that reaches it.
vec3 shade(vec3 place, vec3 normal, vec3 albedo, float roughness, float metal, float lit) {
  vec3 to_eye = normalize(eye - place), halfway = normalize(to_eye + towards_sun);
  float facing_sun = max(dot(normal, towards_sun), 0.0), facing_eye = clamp(dot(normal, to_eye), 0.0, 1.0);
  vec3 diffuse = albedo * (1.0 - metal), mirror = mix(vec3(0.04), albedo, metal);

  float spread = max(roughness * roughness, 0.02);
  float aligned = max(dot(normal, halfway), 0.0), opposed = max(dot(to_eye, halfway), 0.3);
  float lobe = spread / (aligned * aligned * (spread * spread - 1.0) + 1.0);
  vec3 direct = (diffuse + mirror * lobe * lobe / (4.0 * opposed * opposed)) * sun_colour * facing_sun * lit;

  float upward = reflect(-to_eye, normal).y;
  vec3 around = mix(ground_colour, mix(haze_colour, sky_colour, clamp(upward * 2.0 + roughness, 0.0, 1.0)),
                    smoothstep(-spread - 0.05, spread + 0.05, upward));
  float grazing = pow(1.0 - facing_eye, 5.0) * (1.0 - roughness);
  return direct + diffuse * mix(ground_colour, sky_colour, normal.y * 0.5 + 0.5) + mix(mirror, vec3(1.0), grazing) * around;
}

vec3 hazed(vec3 light, vec3 place) { return mix(haze_colour, light, exp(-distance(eye, place) * haze_density)); }
