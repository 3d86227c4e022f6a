// Light in the air: thickest through the middle, with rings that rise up it.
#include "frame.glsl"

centroid in vec3 place, outward;
centroid in float height;
flat in vec3 colour;
out vec4 light;

void main() {
  float through = abs(dot(outward, normalize(vec3(eye.x - place.x, 1e-3, eye.z - place.z))));
  float rings = 0.8 + 0.2 * sin(height * 34.0 - seconds * 14.0);
  vec3 glow = colour * (0.1 + through * through) * rings * mix(0.22, 1.1, height * height);
  light = vec4(glow, min(0.45 * glow.g, 0.6));
}
