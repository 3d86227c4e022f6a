// Lays splatted points over the frame, as mist or, with GLOW, as light.

uniform sampler2D splats;  // mean colour, and weight
uniform float density, brightness;

in vec2 screen;
out vec4 light;

void main() {
  vec4 cell = texture(splats, screen);
  if (cell.a <= 0.0) discard;
#if GLOW
  light = vec4(cell.rgb * brightness * log(1.0 + density * cell.a), 0.0);
#else
  light = vec4(cell.rgb * brightness, 1.0) * (1.0 - exp(-density * cell.a));
#endif
}
