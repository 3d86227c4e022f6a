// Places one copy of a mesh for the camera or, with FROM_SUN, for the shadow map.
#include "colour.glsl"
#include "frame.glsl"

in vec3 position, normal;
in vec4 colour, finish;
in vec4 instance_rotation;
in uint instance_tint;
in vec3 instance_position, instance_scale;
in float instance_glow;

#if !FROM_SUN
// With multisampling, a thin triangle's values are otherwise extrapolated far past its edge, and sparkle.
centroid out vec3 place, surface_normal, albedo;
centroid out vec3 model_place;  // before scaling and turning, for patterns that move with the model
flat out vec3 material;         // roughness, metal, glow
#endif

vec3 rotate(vec4 by, vec3 v) { return v + 2.0 * cross(by.xyz, cross(by.xyz, v) + by.w * v); }

void main() {
  vec3 placed = instance_position + rotate(instance_rotation, position * instance_scale);
#if FROM_SUN
  gl_Position = sun_projection * vec4(placed, 1.0);
#else
  place = placed;
  model_place = position;
  surface_normal = normalize(rotate(instance_rotation, normal / instance_scale));
  vec4 tint = unpack_colour(instance_tint);
  albedo = to_linear(colour.rgb * mix(vec3(1.0), tint.rgb, colour.a) * tint.a);
  material = vec3(finish.xy, 8.0 * finish.z * glow_strength + instance_glow * colour.a);
  gl_Position = projection * vec4(placed, 1.0);
#endif
}
