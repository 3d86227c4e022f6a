// The buildings and landmarks. In the flat looks they are pressed onto the ground.
#include "city/surroundings.glsl"

uniform float upright;  // 1, or -1 for the reflection in the water

in vec3 position, normal;
in vec4 colour, finish;
in vec4 lot;  // its building's x, z, radius and height

centroid out vec3 place, surface_normal;
out vec3 unclamped_place;  // centroids jump at the edges of triangles, which would spoil derivatives
flat out vec3 albedo;
flat out vec4 material;  // roughness, metal, glow, and a building's style from 1 to 255, or 0 for a landmark

void main() {
  place = position;
  surface_normal = normal;
  albedo = to_linear(colour.rgb);
  material = vec4(finish.xyz, round(finish.w * 255.0));
#if FLAT
  place.y = (2e-5 * position.y + 2e-4) * eye.y;
#else
  if (lot.w > 3.0) place.y *= standing_share(lot.xy, lot.z, lot.w);
#endif
  unclamped_place = place;
  gl_Position = projection * vec4(place.x, place.y * upright, place.z, 1.0);
}
