// The quad of ground that a saucer's beam falls on.
#include "city/beam.glsl"
#include "city/piece.glsl"

out vec2 in_pool;  // in the beam's radii
flat out vec3 colour;

void main() {
  in_pool = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * 2.5;
  colour = beam_light(instance_reach);
  vec2 spot = instance_position.xz + in_pool * BEAM_SPREAD * instance_size;
  gl_Position = projection * vec4(spot.x, 0.05 + 1e-4 * distance(eye, instance_position), spot.y, 1.0);
}
