// Stretches a tube into the cone from a saucer to the ground.
#include "city/beam.glsl"
#include "city/piece.glsl"

in vec3 position, normal;

centroid out vec3 place, outward;
centroid out float height;  // from 0 to 1
flat out vec3 colour;

void main() {
  height = position.y;
  outward = vec3(normal.x, 0.0, normal.z);
  vec2 spot = instance_position.xz + position.xz * mix(BEAM_SPREAD, 0.2, height) * instance_size;
  place = vec3(spot.x, height * (instance_position.y - 0.2 * instance_size), spot.y);
  colour = beam_light(instance_reach) * (1.0 - abs(normal.y));  // the tube's ends are dark
  gl_Position = projection * vec4(place, 1.0);
}
