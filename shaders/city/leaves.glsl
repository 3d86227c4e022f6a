// The light on a tree's crown, near or far.
#include "city/surroundings.glsl"

// Light that comes through the leaves softens the side away from the sun.
vec3 leaf_light(vec3 leaves, vec3 normal, float lit) {
  float sun = clamp(dot(normal, towards_sun) * 0.75 + 0.3, 0.0, 1.0);
  leaves *= NIGHT == 1 ? 2.2 : 1.0;  // or woods would be black
  return leaves * (sun_colour * sun * lit + sky_colour * (0.85 + 0.5 * normal.y));
}

// What lamps and people shine up at a tree. By day it shows a crowd that the leaves would hide.
vec3 light_from_below(vec2 place) {
#if NIGHT
  return crowd_light(place) * 0.09 + LAMP * 0.09 * textureLod(moods, on_map(place), 1.0).g;
#else
  return crowd_light(place) * 0.05;
#endif
}
