// Cuts a crown's ragged outline from its triangle.
#include "noise.glsl"

in vec2 in_crown;

void main() {
  if (dot(in_crown, in_crown) * (1.0 + 0.5 * noise(in_crown * 3.0)) > 1.0) discard;
}
