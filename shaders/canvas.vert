// The quad of one overlay mark. Everything is in pixels from the top left.

uniform vec2 size;

in vec4 box;     // centre, half size
in vec4 form;    // x axis, corner radius, outline width
in vec4 source;  // corner in the glyph texture, kind
in vec4 colour;

out vec2 within;  // from the mark's centre, along its own axes
flat out vec4 shape, ink;
flat out vec3 origin;

void main() {
  float margin = source.z == 1.0 ? 0.0 : 1.0;  // room for a smooth edge; letters bring their own
  within = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (box.zw + margin);
  vec2 pixel = box.xy + form.xy * within.x + vec2(-form.y, form.x) * within.y;
  gl_Position = vec4((pixel / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  shape = vec4(box.zw, form.zw);
  origin = source.xyz;
  ink = colour;
}
