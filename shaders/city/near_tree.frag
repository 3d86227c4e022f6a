// A modelled tree. Its tint holds its random number.
#include "city/leaves.glsl"
#include "city/tree.glsl"

centroid in vec3 place, surface_normal;
flat in vec4 own_colour, tint;
out vec4 light;

void main() {
  float dapple = noise(place.xz * 0.9 + place.y * 0.7) * noise(place.zy * 1.1 + place.x * 0.6);
  vec3 normal = normalize(surface_normal);
  vec3 albedo = own_colour.a > 0.5 ? leaf_colour(tint.r) * (0.8 + 0.7 * dapple) : to_linear(own_colour.rgb);
  vec3 colour = leaf_light(albedo, normal, daylight(place + towards_sun * 2.0, normal));
  colour += light_from_below(place.xz) * (0.8 - 0.7 * normal.y) * (0.5 + 1.5 * dapple);
  light = vec4(hazed(colour, place), 1.0);
}
