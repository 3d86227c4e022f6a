// Shades a far tree as a lumpy ball.
#include "city/leaves.glsl"

in vec2 in_crown;
flat in vec3 leaves, below, traits;
out vec4 light;

void main() {
  float lumps = noise(in_crown * 2.3 + traits.z * 90.0), squared = dot(in_crown, in_crown) * (1.0 + 0.35 * lumps);
  if (squared > 1.0) discard;
  vec3 normal = camera_right * in_crown.x + camera_up * in_crown.y - camera_forward * sqrt(1.0 - squared);
  vec3 colour = leaf_light(leaves * (1.15 - 0.4 * lumps), normal, traits.x);
  colour += below * (0.9 - 0.7 * in_crown.y) * (1.3 - lumps);
  light = vec4(mix(haze_colour, colour, traits.y), 1.0);
}
