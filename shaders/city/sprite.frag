// A pawn: round from above, and from the side narrower at the head and darker at the legs. On the street map it has a rim.

in vec2 in_body;
flat in vec3 colour;
flat in float half_height;
out vec4 light;

void main() {
  float up = in_body.y / half_height, tall = smoothstep(1.5, 2.5, half_height);
  float width = mix(1.0, up > 0.62 ? 0.62 : 0.9 + 0.25 * up, tall);
  vec2 off = vec2(in_body.x / width, max(abs(in_body.y) - half_height + 1.0, 0.0));
  if (dot(off, off) > 1.0) discard;
  float roundness = MAP == 1 ? 1.0 - 0.8 * smoothstep(0.4, 0.7, dot(off, off)) : 1.1 - 0.5 * dot(off, off);
  light = vec4(colour * mix(1.0, up < 0.0 ? 0.4 : 1.0, tall) * roundness, 1.0);
}
