// A rectangle on the desk that covers one rod's shadow.
#include "frame.glsl"

uniform vec4 rods[2 * MOST_RODS];  // one end and the radius; then the other end
uniform vec2 desk;                 // its size in metres

out vec3 place;
flat out vec4 start;
flat out vec3 end;

vec2 shadow_of(vec3 point) { return point.xz - towards_sun.xz * (point.y / towards_sun.y); }

void main() {
  start = rods[2 * gl_InstanceID];
  end = rods[2 * gl_InstanceID + 1].xyz;
  vec2 a = start.xz, b = shadow_of(end), margin = vec2(4.0 * start.w + 0.3 * end.y);
  int corner = gl_VertexID < 3 ? gl_VertexID : gl_VertexID - 2;
  vec2 at = mix(min(a, b) - margin, max(a, b) + margin, vec2(corner & 1, corner >> 1));
  place = vec3(at.x, 0.0, at.y);
  gl_Position = vec4(2.0 * at / desk, 0.0, 1.0);
}
