// A tree's crown, as the sun sees it.
#include "city/tree.glsl"

uniform mat4 to_sun;

in vec4 tree;
out vec2 in_crown;

void main() {
  in_crown = round_crown(gl_VertexID);
  float across = length(vec3(to_sun[0].x, to_sun[1].x, to_sun[2].x));  // clip space to a metre
  gl_Position = to_sun * vec4(tree.x, CROWN_HEIGHT * tree.z, tree.y, 1.0) + vec4(in_crown * tree.z * across, 0.0, 0.0);
}
