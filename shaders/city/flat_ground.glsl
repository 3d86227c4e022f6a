// The ground of the street map and of the heat map.
#include "city/spot.glsl"

vec3 heat_of(float people) {
  float along = 5.0 * clamp(log(max(people, 1e-9) / heat_scale.x) / log(heat_scale.y / heat_scale.x), 0.0, 1.0);
  int stop = min(int(along), 4);
  return mix(heat_colours[stop], heat_colours[stop + 1], along - float(stop));
}

vec3 ground_light(Spot spot) {
  float casing = line(spot.inside.b, 0.9, spot.pixel), shore = line(spot.inside.r, 1.2, spot.pixel);
#if MAP
  vec3 colour = mix(paint(0x323845), mix(paint(0x234232), paint(0x1b3529), spot.mood.a), spot.cover.g);
  colour = mix(colour, paint(0x4d5548), spot.cover.a);
  colour = mix(mix(colour, paint(0x1b1f28), spot.cover.b), paint(0x7d8799), casing);
  colour = mix(mix(colour, mix(paint(0x2f6486), paint(0x244f74), spot.mood.b), spot.cover.r), paint(0x6fa3c4), shore);
  return colour;
#else
  vec3 colour = mix(paint(0x14161e), paint(0x111a1b), spot.cover.g);
  colour = mix(colour, paint(0x22252f), max(spot.cover.b, spot.cover.a));
  float people = crowd_at(place.xz).a;
  colour = mix(colour, heat_of(people), smoothstep(0.1, 1.2, people / heat_scale.x));
  colour *= 1.0 - 0.25 * casing;
  return mix(mix(colour, paint(0x0a1626), spot.cover.r), paint(0x2f5274), shore);
#endif
}
