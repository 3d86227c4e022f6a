// Grass and bare earth, with the grid marked on the board.
#include "surface.glsl"

uniform sampler2D grain;  // broad noise, fine noise, and the fine noise's slope each way
uniform vec2 half_board, grid_pitch, grid_offset;
uniform float land_radius;

out vec4 light;

float grid_lines() {
  vec2 squares = (place.xz + grid_offset) / grid_pitch, pixel = fwidth(squares);
  vec2 width = max(0.012 / grid_pitch, 0.6 * pixel);
  vec2 cover = clamp((width - abs(squares - round(squares))) / pixel + 0.5, 0.0, 1.0) * sqrt(min(0.012 / width, 1.0));
  cover *= 1.0 - smoothstep(0.08, 0.25, pixel);  // lines too close together would shimmer
  return max(cover.x, cover.y);
}

void main() {
  float region = texture(grain, place.xz / (0.35 * land_radius) + 0.3).r;
  vec4 patches = texture(grain, mat2(0.8, 0.6, -0.6, 0.8) * place.xz / 23.0), close = texture(grain, place.xz / 3.1);
  vec2 beyond = abs(place.xz) - half_board;
  float outside = max(beyond.x, beyond.y), trodden = 1.0 - smoothstep(0.0, 2.5, outside);

  float far = smoothstep(40.0, 140.0, distance(eye, place));  // from where the patches would be seen to repeat
  float bareness = mix(patches.r, 0.2 + 0.5 * region, far) + 0.5 * region + 0.1 * trodden;
  bareness += 0.3 * close.r + 0.15 * close.g;
  vec3 grass = mix(vec3(0.055, 0.135, 0.03), vec3(0.16, 0.215, 0.045), smoothstep(0.75, 1.1, bareness));
  vec3 earth = mix(vec3(0.185, 0.14, 0.07), vec3(0.28, 0.21, 0.115), smoothstep(1.12, 1.35, bareness));
  vec3 colour = mix(grass, earth, smoothstep(1.07, 1.16, bareness)) * (0.7 + 0.6 * close.g);
  colour *= 1.0 - 0.72 * far * trodden;  // far tanks are dots, which need a dark ground
  colour = mix(colour, vec3(0.5, 0.48, 0.4), 0.2 * grid_lines() * (1.0 - smoothstep(0.05, 0.5, outside)));

  vec2 slope = 0.55 * (close.ba - 0.5) + 0.3 * (patches.ba - 0.5);
  vec3 normal = normalize(surface_normal - vec3(slope.x, 0.0, slope.y));
  vec3 falling = sun_colour * max(dot(normal, towards_sun), 0.0) * sunlight(place, surface_normal) + sky_colour;
  float edge = smoothstep(0.6, 1.0, length(place.xz) / land_radius);
  light = vec4(mix(hazed(colour * falling, place), haze_colour, edge), 1.0);
}
