// An island's painted map, with some grain for when it is seen from close by.

uniform sampler2DArray maps;
uniform sampler2D foam;  // its blotches serve as the grain

centroid in vec3 map_place;
in vec3 beyond;
centroid in float haze;
in vec3 ground;
out vec4 light;

void main() {
  vec3 colour = texture(maps, map_place, -0.7).rgb;
#if MIRRORED
  if (ground.y < 0.0) discard;  // the sea bed would hide the hills
#elif FULL_QUALITY
  colour *= 0.55 + 0.9 * texture(foam, ground.xz / 23.0).g;
#endif
  light = vec4(mix(colour, beyond, min(haze, 1.0)), 1.0);
}
