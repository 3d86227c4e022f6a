// Doubles an image's size and blurs it.

uniform sampler2D source;

in vec2 screen;
out vec4 light;

void main() {
  vec4 reach = vec4(0.6, 0.6, -0.6, -0.6) / vec2(textureSize(source, 0)).xyxy;
  light = 0.25 * (texture(source, screen + reach.xy) + texture(source, screen + reach.zy) +
                  texture(source, screen + reach.xw) + texture(source, screen + reach.zw));
}
