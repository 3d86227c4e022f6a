// The top of the slab: two triangles over the whole map.
#include "city/surroundings.glsl"

out vec3 place;

void main() {
  int corner = gl_VertexID - gl_VertexID / 3 * 2;
  place = vec3(mix(map_box.xy, map_box.zw, vec2(corner & 1, corner >> 1)), 0.0).xzy;
  gl_Position = projection * vec4(place, 1.0);
}
