// Paving, grass, streets and water, by day and by night.
#include "city/spot.glsl"

uniform sampler2D reflections;  // what stands by the water, upside down

vec3 land_colour(Spot spot) {
  float patches = noise(place.xz / 70.0), near = 1.0 - smoothstep(0.05, 0.5, spot.pixel);
  float grain = near > 0.0 ? (noise(place.xz * 0.45) + noise(place.xz * 3.1) - 1.0) * near : 0.0;
  vec3 colour = paint(0x8b8780) * (0.92 + 0.16 * patches);
  colour *= 1.0 - 0.22 * grid_lines(3.0, 0.05, spot.pixel) - 0.14 * grid_lines(24.0, 0.3, spot.pixel);  // paving
  float mown = clamp(sin(place.x * 0.35) * 3.0 / (1.0 + spot.pixel * spot.pixel), -1.0, 1.0);
  vec3 grass = mix(mix(paint(0x496f35), paint(0x62803c), patches) * (1.0 + 0.05 * mown), paint(0x3c5630), spot.mood.a);
  colour = mix(colour, grass * (1.0 + 0.15 * grain), spot.cover.g);
  colour = mix(colour, paint(0xa89c84) * (1.0 - 0.2 * grid_lines(1.5, 0.03, spot.pixel)), spot.cover.a);
  float marking = 0.6 * near * line(spot.inside.b - 0.45 * spot.reach, 0.14, spot.pixel);
  vec3 asphalt = mix(paint(0x65656a), paint(0xb9b6a8), marking);
  colour = mix(mix(colour, asphalt, spot.cover.b), paint(0xc4bfb4), line(spot.inside.b, 0.45, spot.pixel));
  colour = mix(colour, paint(0xc9c2b2), line(spot.inside.r + 0.7, 1.4, spot.pixel) * step(1.5, spot.reach));
  return colour * (1.0 + 0.08 * grain);
}

vec3 water_light(Spot spot) {
  const float SUNK = 2.2;  // m below the land, so that the far banks and the bridges show a wall
  vec3 way = normalize(place - eye);
  vec2 surface = place.xz + way.xz * (SUNK / max(-way.y, 0.15));
  float afloat = (textureLod(outlines, on_map(surface), 0.0).r * 2.0 - 1.0) * spot.reach;

  vec2 drift = vec2(0.5, 0.3) * seconds;
  vec2 ripple = vec2(noise(surface * vec2(0.5, 0.3) + drift), noise(surface * vec2(0.3, 0.55) - drift)) - 0.5;
  float swell = noise(surface * vec2(0.05, 0.11) + 0.2 * drift) - 0.5;
  ripple = ripple / (1.0 + 3.0 * spot.pixel) + 0.3 * swell / (1.0 + 0.2 * spot.pixel);  // both fade before they alias
  vec3 normal = normalize(vec3(0.25 * ripple.x, 1.0, 0.25 * ripple.y)), mirrored = reflect(way, normal);

  float lit = daylight(place, UP), fresnel = 0.12 + 0.7 * pow(1.0 - max(dot(normal, -way), 0.0), 3.0);
  vec3 body = mix(paint(0x2a7478), paint(0x124466), smoothstep(0.35, 1.0, spot.mood.b));
  vec3 above = sky_towards(mirrored) + sun_colour * lit * 8.0 * pow(max(dot(mirrored, towards_sun), 0.0), 300.0);
#if FULL_QUALITY
  vec4 image = textureLod(reflections, on_screen() + ripple * vec2(0.008, 0.03), 0.0);
  above = above * (1.0 - image.a) + image.rgb;
  fresnel = mix(fresnel, 0.7, 0.5 * image.a);
#endif
  vec3 colour = mix(body * (sky_colour + sun_colour * 0.36 * lit), above, fresnel);
#if NIGHT
  colour += body * 0.16;  // or a narrow pool would pass for a road
  // The lamps of the far bank, drawn out into streaks.
  for (float beyond = 8.0; beyond < 70.0; beyond *= 1.9) {
    colour += LAMP * 0.16 * spot.mood.b * spot.mood.b * textureLod(moods, on_map(surface + mirrored.xz * beyond + ripple * beyond * 0.4), 0.5).g;
  }
#endif
  vec3 wall = paint(0x8d8678) * (sky_colour + 0.12 * sun_colour);
  return mix(wall, colour, clamp(0.5 + afloat / min(spot.pixel, spot.reach), 0.0, 1.0));
}

vec3 ground_light(Spot spot) {
  vec3 colour = vec3(0.0);
  if (spot.cover.r < 1.0) {
    vec3 albedo = land_colour(spot);
    vec3 falling = falling_light(place, UP, 1.15 - 0.65 * spot.mood.r) * (1.0 - 0.2 * spot.mood.r);
#if NIGHT
    falling *= mix(2.0, 1.0, smoothstep(0.1, 1.0, spot.pixel));  // close up, the eye gets used to the dark
    falling += LAMP * spot.mood.g * mix(1.0 + 3.0 * spot.mood.g, 5.5, smoothstep(0.3, 2.0, spot.pixel));
#endif
    colour = albedo * falling;
  }
  return spot.cover.r > 0.0 ? mix(colour, water_light(spot), spot.cover.r) : colour;
}
