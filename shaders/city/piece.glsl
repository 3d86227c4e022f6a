// One Piece of pieces.cuh, for a vertex shader.
#include "city/surroundings.glsl"

in vec3 instance_position;
in uint instance_tint;
in float instance_heading, instance_size, instance_lean, instance_stride, instance_reach, instance_glow;

vec2 turned(vec2 v, float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * v; }

// From the model's axes to the world's: leant forward, then turned to its heading.
vec3 oriented(vec3 v) {
  v.xy = turned(v.xy, -instance_lean);
  v.xz = turned(v.xz, instance_heading);
  return v;
}

// How brightly a person shines with their own colour.
float shine() { return instance_glow + (NIGHT == 1 && instance_glow > 0.0 ? 0.4 : 0.0); }
