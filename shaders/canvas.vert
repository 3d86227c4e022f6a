// The quad of one overlay mark. Everything is in pixels from the top left.

uniform vec2 size;

in vec4 box;     // centre, half size
in vec4 form;    // x axis, corner radius, outline width
in vec4 source;  // corner in the glyph texture, kind
in vec4 colour;

out vec2 within;  // from the mark's centre, along its own axes
flat out vec4 shape, ink;
flat out vec3 origin;

void place(vec4 box, vec4 form, float kind) {
  float margin = kind == 1.0 ? 0.0 : 1.0;  // room for a smooth edge; letters bring their own
  within = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (box.zw + margin);
  vec2 pixel = box.xy + form.xy * within.x + vec2(-form.y, form.x) * within.y;
  gl_Position = vec4((pixel / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  shape = vec4(box.zw, form.zw);
  origin = vec3(source.xy, kind);
  ink = colour;
}

// A line comes in points: `box` holds its ends, `form.zw` its width and outline, and `source.w` the pixels to a point.
void place_line() {
  vec4 ends = box * source.w;
  vec2 span = ends.zw - ends.xy;
  float reach = length(span), radius = 0.5 * form.z * source.w;
  vec2 axis = reach > 0.0 ? span / reach : vec2(1.0, 0.0);
  place(vec4(0.5 * (ends.xy + ends.zw), 0.5 * reach + radius, radius), vec4(axis, radius, form.w * source.w), 0.0);
  if (any(isnan(box)) || any(isinf(box))) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}

void main() {
  if (source.z == 3.0) place_line();
  else place(box, form, source.z);
}
