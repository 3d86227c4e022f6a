// A saucer's hull and lamps.
#include "city/surroundings.glsl"

centroid in vec3 place, surface_normal;
flat in vec3 albedo, material;
out vec4 light;

void main() {
  vec3 normal = normalize(surface_normal);
  float glow = material.z * (NIGHT == 1 ? 2.2 : 1.0);
  glow *= 0.7 + 0.4 * normal.y + 0.3 * normal.z;  // uneven, so that the hull keeps its shape
  light = vec4(shade(place, normal, albedo, material.x, material.y, 1.0) + albedo * glow, 1.0);
}
