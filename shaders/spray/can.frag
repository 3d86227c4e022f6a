// A can, with a label printed round its side.
#include "colour.glsl"
#include "surface.glsl"

uniform sampler2D label;

out vec4 light;

void main() {
  float up = (model_place.y + 0.195) / 0.148;  // from 0 to 1 along the side
  float turn = atan(model_place.z, model_place.x), pixel = fwidth(up);
  // The words appear twice. Their slope is taken from the place, since the angle jumps at the back.
  vec2 words = vec2((up - 0.27) / 0.68, fract(0.5 - turn / 3.14159) * 1.8 - 0.4);
  float spread = length(fwidth(model_place)) * 3000.0;
  float ink = textureLod(label, clamp(words, 0.0, 1.0), log2(max(spread, 1.0))).r;

  vec3 colour = albedo;
  if (up > 0.005 && up < 0.99) {
    vec3 white = vec3(0.85), black = vec3(0.012);
    float wave = 0.17 + 0.035 * sin(2.0 * turn);
    colour = mix(colour, luminance(albedo) > 0.42 ? black : white, ink);
    colour = mix(white, colour, smoothstep(-pixel, pixel, up - wave - 0.022));
    colour = mix(black, colour, smoothstep(-pixel, pixel, up - wave));
  }

  // Two tall windows, mirrored in the gloss, are what make a cylinder look round.
  vec3 normal = normalize(surface_normal), mirrored = reflect(normalize(place - eye), normal);
  vec2 level = normalize(mirrored.xz + 1e-6);
  float windows = smoothstep(0.9, 0.97, dot(level, normalize(towards_sun.xz))) +
                  0.4 * smoothstep(0.93, 0.99, dot(level, vec2(0.96, -0.28)));
  float gloss = mix(0.09, 0.5, material.y) * length(mirrored.xz) * step(material.x, 0.35);
  light = vec4(shade(place, normal, colour, material.x, material.y, 1.0) + colour * 0.12 + windows * gloss, 1.0);
}
