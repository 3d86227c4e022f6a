// A ragged ball of leaves, light on top and dark beneath.

uniform sampler2D foam;  // its net serves as the gaps between sprays of leaves

in vec2 spot;
flat in vec3 colour, beyond;
flat in float haze, variety;
out vec4 light;

void main() {
  float gap = texture(foam, spot * 0.07 + variety * vec2(7.0, 13.0)).r;
  if (length(spot) > 1.0 - 0.35 * gap) discard;
  light = vec4(mix(colour * (0.8 + 0.5 * variety) * (1.1 + 0.75 * spot.y) * (1.25 - 0.6 * gap), beyond, haze), 1.0);
}
