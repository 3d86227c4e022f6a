// A crown for each cell of a grid over one island. It takes the colour of the ground, so on rock it is a boulder.
#include "noise.glsl"
#include "ocean/sea/sky.glsl"

uniform sampler2DArray maps;
uniform vec4 island;  // its centre's x and z, its radius, and its layer of `maps`
uniform int across;   // cells
uniform float level, reach, coarseness;

out vec2 spot;  // from the crown's middle; its edge is at about 1
flat out vec3 colour, beyond;
flat out float haze, variety;

void main() {
  ivec2 cell = ivec2(gl_VertexID / 3 % across, gl_VertexID / 3 / across);
  vec3 map_place = vec3((vec2(cell) + vec2(hash(cell), hash(cell + 500))) / float(across), island.w);
  vec2 ground = island.xy + (2.0 * map_place.xy - 1.0) * island.z;
  // The island's grid cuts off its peaks, so trees there stand on a smoother height.
  float height = min(textureLod(maps, map_place, coarseness).a, textureLod(maps, map_place, coarseness + 2.0).a);
  vec3 place = vec3(ground.x, level + height, ground.y);

  variety = hash(cell + 1000);
  colour = textureLod(maps, map_place, 1.0).rgb;
  float leafy =
      smoothstep(1.0, 1.5, colour.g * (sun_colour.r + sky_colour.r) / (colour.r * (sun_colour.g + sky_colour.g)));
  float radius = mix(1.0, 4.6, leafy) * (0.7 + 0.6 * variety) * smoothstep(2.8, 5.0, height);
  radius *= smoothstep(TREE_RANGE, 0.6 * TREE_RANGE, distance(place, eye));  // farther off, the map shows them

  float angle = float(gl_VertexID % 3) * 2.0944;
  spot = 2.0 * vec2(sin(angle), cos(angle));  // the triangle round a circle
  place += (vec3(0.0, 0.8, 0.0) + camera_right * spot.x + camera_up * spot.y - 0.5 * camera_forward) * radius;
  haze = haze_at(place, reach, beyond);
  gl_Position = projection * vec4(place, 1.0);
}
