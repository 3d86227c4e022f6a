// The kernels have already moved these vertices. What changes slowly across the sea is worked out here, once a vertex.
#include "ocean/sea/sky.glsl"

uniform mat3 wake_projection;  // from (x, z, 1), measured from the eye, to the wake map
uniform float level, reach, crest_height, ripples, whitecaps;

in vec3 position;
in vec2 tile_place;
in float shore, gust, sunshine;

out vec3 from_eye, wake_place, shadow_place;
out vec2 tiles;
out vec3 beyond;
centroid out float haze;
centroid out float from_shore;  // m
centroid out float height;      // how near the top of a wave this is, from 0 to 1
centroid out float swell_share, ripple_share, whitecap_share;  // how strong each is here
centroid out float open_sky;    // 0 in a cloud's shadow

void main() {
  from_eye = position - eye;
  wake_place = wake_projection * vec3(from_eye.xz, 1.0);
  shadow_place = 0.5 + 0.5 * (sun_projection * vec4(position, 1.0)).xyz;
  tiles = tile_place;
  haze = haze_at(position, reach, beyond);
  float open_sea = smoothstep(0.0, 260.0, shore);
  swell_share = mix(0.2, 1.0, open_sea);
  ripple_share = ripples * (1.0 + 0.42 * gust) * mix(0.65, 1.0, open_sea);
  whitecap_share = whitecaps * open_sea * clamp(0.9 + 0.9 * gust, 0.2, 1.25);
  open_sky = sunshine;
  from_shore = shore;
  height = clamp(0.3 + 1.2 * (position.y - level) / crest_height, 0.0, 1.0);
  gl_Position = projection * vec4(position, 1.0);
}
