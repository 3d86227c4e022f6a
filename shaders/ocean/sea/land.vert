// A grid for each island, lifted by the heights in its map.
#include "ocean/sea/sky.glsl"

uniform sampler2DArray maps;  // light, and height
uniform float level, reach;
uniform float horizon;     // m; islands sink as they near this distance, as they would behind the curve of the earth
uniform float coarseness;  // the mipmap level that has one texel to a cell of the grid

in vec2 corner;  // from 0 to 1 each way
in vec4 island;  // its centre's x and z, its radius, and its layer of `maps`

centroid out vec3 map_place;
out vec3 beyond;
centroid out float haze;
out vec3 ground;  // m from the island's centre, on still water

void main() {
  map_place = vec3(corner, island.w);
  ground.xz = (2.0 * corner - 1.0) * island.z;
  ground.y = textureLod(maps, map_place, coarseness).a -
             260.0 * smoothstep(0.6 * horizon, horizon, distance(island.xy, eye.xz));
  vec3 place = vec3(island.x, level, island.y) + ground;
  haze = haze_at(place, reach, beyond);
  gl_Position = projection * vec4(place, 1.0);
}
