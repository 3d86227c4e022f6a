// Stone, floodlit at night.
#include "city/walls.glsl"

// Courses of stone, each block a little different, which show only from close by.
float masonry(vec3 normal) {
  float near = 1.0 - smoothstep(0.1, 0.6, length(fwidth(unclamped_place))), course = place.y / 1.3;
  float along = dot(place.xz, vec2(normal.z, -normal.x)) / 3.0 + 0.5 * floor(course);
  float darker = 0.12 * hash(ivec2(floor(vec2(along, course)))) + 0.14 * step(fract(course), 0.07);
  return 1.0 - near * step(normal.y, 0.7) * darker;
}

vec3 landmark_light(vec3 normal) {
  vec3 colour = shade(place, normal, albedo, material.x, material.y, daylight(place, normal));
#if NIGHT
  float floodlight = (1.15 + dot(normal, vec3(0.15, -0.9, 0.35))) * (0.75 + 0.4 * exp(-place.y / 30.0));
  floodlight *= mix(0.38, 1.0, smoothstep(200.0, 1500.0, distance(eye, place)));  // close up, it would dazzle
  colour += albedo * (1.0 - 0.85 * material.y) * vec3(1.0, 0.82, 0.58) * floodlight;
  colour += (albedo.r < 0.1 ? vec3(0.8, 0.36, 0.08) : albedo) * 8.0 * material.z;  // dark things that glow are windows
#endif
  return colour * masonry(normal);
}

void main() {
  vec3 normal = normalize(surface_normal);
#if MAP
  light = vec4(landmark_on_map() * relief(normal), 1.0);
#elif HEAT
  light = vec4(paint(0x4d5468) * (0.4 + 0.6 * albedo.g) * relief(normal), 1.0);
#else
  light = vec4(hazed(landmark_light(normal), place), 1.0);
#endif
}
