// Spins, tilts and places a saucer.
#include "city/piece.glsl"

in vec3 position, normal;
in vec4 colour, finish;

centroid out vec3 place, surface_normal;
flat out vec3 albedo, material;

vec3 spun(vec3 v) { return vec3(turned(v.xz, instance_stride - instance_heading), v.y).xzy; }

void main() {
  place = instance_position + oriented(spun(position)) * instance_size;
  surface_normal = oriented(spun(normal));
  albedo = to_linear(colour.rgb * mix(vec3(1.0), unpack_colour(instance_tint).rgb, colour.a));
  material = vec3(finish.xy, instance_reach > 0.0 ? 8.0 * finish.z : 0.0);  // one that is shot down goes dark
  gl_Position = projection * vec4(place, 1.0);
}
