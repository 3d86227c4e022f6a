// What building.vert hands on. Landmarks and buildings are shaded apart, since a software renderer runs both sides of
// every branch.
#include "city/surroundings.glsl"

centroid in vec3 place, surface_normal;
in vec3 unclamped_place;
flat in vec3 albedo;
flat in vec4 material;
out vec4 light;

// How bright a face is in the flat looks, which shows pitched roofs on a map.
float relief(vec3 normal) { return 0.8 + 0.2 * normal.y + 0.35 * dot(normal.xz, towards_sun.xz); }

vec3 landmark_on_map() { return paint(0xe0cfae) * (0.5 + 0.5 * albedo.g); }
