// Oak boards, drawn once into a texture: the square root of the linear colour, and gloss.
#include "colour.glsl"
#include "noise.glsl"

uniform vec2 desk;  // its size in metres

in vec2 screen;
out vec4 texel;

void main() {
  const float BOARD = 0.143;
  vec2 place = screen * desk;
  int board = int(place.y / BOARD);
  float across = place.y - (float(board) + 0.5) * BOARD, own = hash(ivec2(board, 7));
  place.x += own * 31.0;

  // A board is a slice through the trunk's growth rings, at a depth that wanders along its length.
  float depth = 0.012 + 0.075 * noise(vec2(place.x * 1.3, board * 5));
  float radius = length(vec2(across + 0.12 * (own - 0.5), depth)) + 0.007 * fractal_noise(place * vec2(5.0, 38.0), 3);
  float year = radius * 150.0 + 2.0 * noise(vec2(radius * 45.0, board));
  float late = smoothstep(0.25, 0.88, fract(year)) * smoothstep(1.0, 0.86, fract(year));
  float fibres = fractal_noise(place * vec2(9.0, 330.0), 2);
  float pores = smoothstep(0.62, 0.9, noise(place * vec2(110.0, 900.0)));

  float dark = 0.3 * late + 0.3 * fibres + pores * (0.1 + 0.2 * late) + 0.3 * noise(place * vec2(2.5, 17.0));
  vec3 colour = mix(vec3(0.76, 0.58, 0.39), vec3(0.42, 0.26, 0.14), dark + 0.2 * (hash(ivec2(board, 3)) - 0.5));
  float seam = smoothstep(0.0012, 0.0002, 0.5 * BOARD - abs(across));
  texel = vec4(sqrt(to_linear(colour * (1.0 - 0.55 * seam))), (1.0 - dark) * (1.0 - seam));
}
