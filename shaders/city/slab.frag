// Layers of earth, cut through, with the water above them where a river meets the edge.
#include "city/surroundings.glsl"

uniform sampler2D outlines;

in vec3 place;
in float depth;
flat in vec3 normal;
out vec4 light;

void main() {
  float along = (place.x + place.z) / (map_box.z - map_box.x);
  float layer = depth * 7.0 + 1.2 * noise(vec2(along * 14.0, depth * 2.0));
  vec3 colour = mix(paint(0x6f5a48), paint(0x9a8368), hash(ivec2(layer, 0))) * (1.0 - 0.45 * depth);
  float is_water = step(0.5, textureLod(outlines, on_map(place.xz), 0.0).r);
  float bed = 0.4 * is_water * textureLod(moods, on_map(place.xz), 0.0).b;
  colour = depth < bed ? paint(0x2a7396) * (1.0 - 1.5 * depth) : colour;
  light = vec4(hazed(colour * (sky_colour * 0.8 + sun_colour * 0.7 * max(dot(normal, towards_sun), 0.0)), place), 1.0);
}
