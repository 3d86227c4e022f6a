// A figure, whose clothes take its role's colour.
#include "city/surroundings.glsl"

centroid in vec3 place, surface_normal;
flat in vec4 own_colour, tint;
flat in vec2 lighting;
out vec4 light;

void main() {
  vec3 normal = normalize(surface_normal), albedo = to_linear(own_colour.rgb * mix(vec3(1.0), tint.rgb, own_colour.a));
  vec3 falling = mix(ground_colour, sky_colour, normal.y * 0.5 + 0.5);
  falling += sun_colour * 0.6 * max(dot(normal, towards_sun), 0.0) * lighting.x;
  light = vec4(albedo * (falling + lighting.y * (0.7 - 0.3 * dot(normal, camera_forward) + 0.2 * normal.y)), 1.0);
}
