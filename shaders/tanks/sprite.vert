// The octagon around one Sprite of moment.cuh, which wastes fewer pixels than a square.
#include "frame.glsl"

in vec3 instance_centre, instance_colour;
in float instance_radius, instance_opacity, instance_seed;

out vec2 offset;  // from the centre, in radii
flat out vec4 ink;
flat out float seed;

void main() {
  float angle = radians(22.5 + 45.0 * float(gl_VertexID / 2)) * ((gl_VertexID & 1) == 0 ? 1.0 : -1.0);  // a strip
  offset = vec2(cos(angle), sin(angle)) * 1.06;
#if KIND == SMOKE || KIND == FIRE
  vec3 corner = camera_right * offset.x + camera_up * offset.y - 0.7 * camera_forward;  // clear of the tank
#else
  vec3 corner = vec3(offset.x, 0.012, offset.y);
#endif
  gl_Position = projection * vec4(instance_centre + corner * instance_radius, 1.0);
  ink = vec4(instance_colour, instance_opacity);
  seed = instance_seed;
}
