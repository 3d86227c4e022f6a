// The ground under a figure: its long shadow by day, and otherwise a small round one.
#include "city/piece.glsl"

out vec2 in_shadow;

void main() {
  in_shadow = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  float lit = DAY == 1 && instance_lean < 1.0 ? daylight(instance_position, vec3(0.0, 1.0, 0.0)) : 0.0;
  vec2 away = -normalize(towards_sun.xz);
  float reach = lit * 0.8 * length(towards_sun.xz) / towards_sun.y;
  vec2 along = away * (reach + (reach + 0.4) * in_shadow.y), across = vec2(away.y, -away.x) * 0.36 * in_shadow.x;
  vec2 spot = instance_position.xz + along + across;
  gl_Position = projection * vec4(spot.x, 0.03, spot.y, 1.0);
}
