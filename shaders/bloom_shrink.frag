// Averages 4 × 4 texels with four bilinear reads, and keeps the light above a threshold.

uniform sampler2D source;
uniform float threshold;

in vec2 screen;
out vec4 light;

vec3 read(vec2 offset) {
  vec3 seen = min(texture(source, screen + offset / vec2(textureSize(source, 0))).rgb, 48.0);  // one glint is no lamp
  float peak = max(max(seen.r, seen.g), seen.b);
  return peak > threshold ? seen * (1.0 - threshold / peak) : vec3(0.0);
}

void main() { light = vec4(0.25 * (read(vec2(-1, -1)) + read(vec2(1, -1)) + read(vec2(-1, 1)) + read(vec2(1, 1))), 1.0); }
