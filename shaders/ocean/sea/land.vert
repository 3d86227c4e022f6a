// A grid for each island, lifted by the heights in its map.
#include "ocean/sea/sky.glsl"

uniform sampler2DArray maps;  // light, and height
uniform float level, reach;
uniform float coarseness;  // the mipmap level that has one texel to a cell of the grid

in vec2 corner;  // from 0 to 1 each way
in vec4 island;  // its centre's x and z, its radius, and its layer of `maps`

centroid out vec3 map_place;
centroid out vec4 haze;
out vec2 ground;  // m from the island's centre

void main() {
  map_place = vec3(corner, island.w);
  ground = (2.0 * corner - 1.0) * island.z;
  vec3 place = vec3(island.x + ground.x, level + textureLod(maps, map_place, coarseness).a, island.y + ground.y);
  haze = haze_at(place, reach);
  gl_Position = projection * vec4(place, 1.0);
}
