// The four sides of the slab that the city stands on.
#include "city/surroundings.glsl"

out vec3 place;
out float depth;  // from 0 at the top to 1 at the bottom
flat out vec3 normal;

void main() {
  int side = gl_VertexID / 6, corner = gl_VertexID % 6 - gl_VertexID % 6 / 3 * 2, post = (side + (corner & 1)) % 4;
  depth = float(corner >> 1);
  vec2 size = map_box.zw - map_box.xy, foot = mix(map_box.xy, map_box.zw, vec2(post == 1 || post == 2, post >= 2));
  place = vec3(foot.x, -depth * 0.022 * max(size.x, size.y), foot.y);
  normal = vec3(int(side == 1) - int(side == 3), 0.0, int(side == 2) - int(side == 0));
  gl_Position = projection * vec4(place, 1.0);
}
