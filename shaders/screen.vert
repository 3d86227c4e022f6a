// One triangle that covers the target, at the far plane.

out vec2 screen;  // from 0 to 1 each way, from the bottom left

void main() {
  screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(screen * 2.0 - 1.0, 1.0, 1.0);
}
