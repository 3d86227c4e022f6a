// Lays splatted points over the frame, as a mist.

uniform sampler2D splats;  // mean colour, and weight
uniform float density;

in vec2 screen;
out vec4 light;

void main() {
  vec4 cell = texture(splats, screen);
  if (cell.a <= 0.0) discard;
  // A gentler curve than 1 − exp(−depth) lets both the thin halo and the dense core show.
  float depth = pow(density * cell.a, 0.8), cover = depth / (1.0 + depth);
  // Thin mist scatters the light, and so looks paler than its points.
  light = vec4(mix(cell.rgb, vec3(1.0), 0.13 * (1.0 - cover)), 1.0) * cover;
}
