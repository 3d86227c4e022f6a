// Lays out a far tree. The near ones are left to the models.
#include "city/leaves.glsl"
#include "city/tree.glsl"

uniform float modelled_within;  // radii from the eye
uniform float upright;          // 1, or -1 for the reflection in the water

in vec4 tree;  // x, z, the crown's radius, and a random number

out vec2 in_crown;
flat out vec3 leaves, below;
flat out vec3 traits;  // the share of the sun that reaches it, how much of it shows through the haze, its random number

void main() {
  vec3 foot = vec3(tree.x, 0.0, tree.y), middle = foot + vec3(0.0, CROWN_HEIGHT * tree.z, 0.0);
  in_crown = round_crown(gl_VertexID);
  leaves = leaf_colour(tree.w);
  below = light_from_below(tree.xy);
  vec3 sunny_side = middle + (towards_sun * 0.6 + vec3(0.0, 0.6, 0.0)) * tree.z;
  traits = vec3(daylight(sunny_side, towards_sun), exp(-distance(eye, middle) * haze_density), tree.w);
  vec3 spoke = camera_right * in_crown.x + camera_up * in_crown.y * upright;
  gl_Position = projection * vec4(middle * vec3(1.0, upright, 1.0) + spoke * tree.z, 1.0);
  if (distance(foot, eye) < modelled_within * tree.z) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);  // off the screen
}
