// A letter, or a box with round corners, which also serves for lines, dots, rings and images.

uniform sampler2D glyphs, image;

in vec2 within;
flat in vec4 shape, ink;  // half size, corner radius, outline width
flat in vec3 origin;      // corner in the glyph texture; kind: 0 shape, 1 letter, 2 image

out vec4 picture;

void main() {
  vec4 colour = ink;
  if (origin.z == 1.0) {
    colour.a *= pow(texelFetch(glyphs, ivec2(origin.xy + within + shape.xy), 0).r, 0.8);  // light on dark looks thin
  } else {
    vec2 past = abs(within) - shape.xy + shape.z;
    float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - shape.z;
    colour.a *= clamp(0.5 - outside, 0.0, min(2.0 * min(shape.x, shape.y), 1.0));
    if (shape.w > 0.0) colour.a *= clamp(0.5 + outside + shape.w, 0.0, 1.0);
    if (origin.z == 2.0) colour *= texture(image, within / shape.xy * 0.5 + 0.5);
  }
  picture = vec4(colour.rgb, 1.0) * colour.a;
}
