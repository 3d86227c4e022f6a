// A pool of light with a bright rim, and ripples that close in on it.
#include "frame.glsl"

in vec2 in_pool;
flat in vec3 colour;
out vec4 light;

void main() {
  float out_from = length(in_pool), halo = 1.0 - smoothstep(0.5, 2.5, out_from);
  float rim = exp(-300.0 * (out_from - 1.0) * (out_from - 1.0));
  float ripples = 0.75 + 0.25 * sin(out_from * 14.0 + seconds * 9.0);
  light = vec4(colour * (0.3 * halo * halo * ripples + 0.3 * step(out_from, 1.0) + 1.2 * rim), 0.0);
}
