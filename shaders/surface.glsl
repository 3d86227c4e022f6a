// What mesh.vert hands to a fragment shader.
#include "lighting.glsl"

centroid in vec3 place, surface_normal, albedo, model_place;
flat in vec3 material;

// The surface's light, with `colour` in place of its albedo. Both sides of a triangle are lit.
vec3 lit_surface(vec3 colour) {
  vec3 normal = normalize(gl_FrontFacing ? surface_normal : -surface_normal);
  return hazed(shade(place, normal, colour, material.x, material.y, sunlight(place, normal)) + colour * material.z, place);
}
