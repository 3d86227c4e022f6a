// Poses and places a figure, or places a tree.
#include "city/piece.glsl"

uniform bool is_tree;

in vec3 position, normal;
in vec4 colour, finish;

centroid out vec3 place, surface_normal;
flat out vec4 own_colour, tint;
flat out vec2 lighting;  // the share of the sun that reaches it, and its own shine

const int LEGS = 1, ARMS = 2, RIFLE = 3;
const float HIP = 0.88, SHOULDER = 1.42;  // m

void main() {
  int limb = int(round(finish.w * 255.0));
  own_colour = colour;
  tint = unpack_colour(instance_tint);
  float swing = instance_stride * sign(position.z), pivot = limb == LEGS ? HIP : SHOULDER;
  float arm_angle = instance_reach - swing * (instance_reach > 0.0 ? 0.15 : 0.9);  // raised arms hardly swing
  float angle = limb == LEGS ? swing : limb >= ARMS ? arm_angle : 0.0;
  vec3 posed = vec3(turned(position.xy - vec2(0.0, pivot), angle) + vec2(0.0, pivot), position.z);
  if (limb == RIFLE && tint.a > 0.0) posed = vec3(0.0);
  if (is_tree) posed *= standing_share(instance_position.xz, instance_size, 2.4 * instance_size);
  place = instance_position + oriented(posed) * instance_size;
  surface_normal = oriented(vec3(turned(normal.xy, angle), normal.z));
  lighting = vec2(daylight(instance_position, vec3(0.0, 1.0, 0.0)), shine());
  gl_Position = projection * vec4(place, 1.0);
}
