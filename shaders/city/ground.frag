// The ground in each look, with the far crowd laid over it.
#include "city/surroundings.glsl"

uniform sampler2D outlines;  // signed distances to water, greenery, streets and paths: see outlines.cu
uniform sampler2D dots;      // the splatted people: their mean colour, and how much of the screen they cover
uniform sampler2D reflections;  // what stands by the water, upside down

in vec3 place;
out vec4 light;

const vec3 UP = vec3(0.0, 1.0, 0.0);
const float EDGE_REACH = 3.0;  // texels

vec2 on_screen() { return gl_FragCoord.xy / vec2(picture_width, picture_height); }

struct Spot {
  vec4 inside;  // m into water, greenery, a street and a path
  vec4 cover;   // how much of the pixel each takes
  vec4 mood;
  float pixel;  // m
  float reach;  // m, past which `inside` tells no more
};

Spot spot_here() {
  Spot spot;
  vec2 across = dFdx(place.xz), down = dFdy(place.xz);
  spot.pixel = sqrt(0.5 * (dot(across, across) + dot(down, down)));
  spot.reach = EDGE_REACH * (map_box.z - map_box.x) / float(textureSize(outlines, 0).x);
  spot.inside = (texture(outlines, on_map(place.xz), -0.7) * 2.0 - 1.0) * spot.reach;
  spot.cover = clamp(0.5 + spot.inside / min(spot.pixel, 1.5 * spot.reach), 0.0, 1.0);
  spot.mood = texture(moods, on_map(place.xz), -0.7);
  return spot;
}

// How much of a pixel a line covers, `off` metres from its middle.
float line(float off, float width, float pixel) {
  return clamp((0.5 * max(width, pixel) - abs(off)) / pixel + 0.5, 0.0, 1.0) * min(width / pixel, 1.0);
}

float grid_lines(float spacing, float width, float pixel) {
  vec2 off = (fract(place.xz / spacing + 0.5) - 0.5) * spacing;
  return max(line(off.x, width, pixel), line(off.y, width, pixel)) * (1.0 - smoothstep(0.15, 0.4, pixel / spacing));
}

#if FLAT
vec3 heat_of(float people) {
  float along = 5.0 * clamp(log(max(people, 1e-9) / heat_scale.x) / log(heat_scale.y / heat_scale.x), 0.0, 1.0);
  int stop = min(int(along), 4);
  return mix(heat_colours[stop], heat_colours[stop + 1], along - float(stop));
}

vec3 ground_light(Spot spot) {
  float casing = line(spot.inside.b, 0.9, spot.pixel), shore = line(spot.inside.r, 1.2, spot.pixel);
#if MAP
  vec3 colour = mix(paint(0xdfdbd3), mix(paint(0xcbe2b4), paint(0xb0d3a0), spot.mood.a), spot.cover.g);
  colour = mix(colour, paint(0xf1ebd8), spot.cover.a);
  colour = mix(mix(colour, paint(0xffffff), spot.cover.b), paint(0xb5ad9f), casing);
  colour = mix(mix(colour, mix(paint(0xa4cfe0), paint(0x7ab2d2), spot.mood.b), spot.cover.r), paint(0x5f95b5), shore);
  return colour;
#else
  vec3 colour = mix(mix(paint(0x14161e), paint(0x111a1b), spot.cover.g), paint(0x22252f), max(spot.cover.b, spot.cover.a));
  float people = crowd_at(place.xz).a;
  colour = mix(colour, heat_of(people), smoothstep(0.1, 1.2, people / heat_scale.x));
  colour *= 1.0 - 0.25 * casing;
  return mix(mix(colour, paint(0x0a1626), spot.cover.r), paint(0x2f5274), shore);
#endif
}
#else
vec3 land_colour(Spot spot) {
  float patches = noise(place.xz / 70.0), near = 1.0 - smoothstep(0.05, 0.5, spot.pixel);
  float grain = near > 0.0 ? (noise(place.xz * 0.45) + noise(place.xz * 3.1) - 1.0) * near : 0.0;
  vec3 colour = paint(0x8b8780) * (0.92 + 0.16 * patches);
  if (spot.cover.g < 1.0) colour *= 1.0 - 0.22 * grid_lines(3.0, 0.05, spot.pixel) - 0.14 * grid_lines(24.0, 0.3, spot.pixel);
  float mown = clamp(sin(place.x * 0.35) * 3.0 / (1.0 + spot.pixel * spot.pixel), -1.0, 1.0);
  vec3 grass = mix(mix(paint(0x496f35), paint(0x62803c), patches) * (1.0 + 0.05 * mown), paint(0x3c5630), spot.mood.a);
  colour = mix(colour, grass * (1.0 + 0.15 * grain), spot.cover.g);
  colour = mix(colour, paint(0xa89c84) * (1.0 - 0.2 * grid_lines(1.5, 0.03, spot.pixel)), spot.cover.a);
  vec3 asphalt = mix(paint(0x65656a), paint(0xb9b6a8), 0.6 * line(spot.inside.b - 0.45 * spot.reach, 0.14, spot.pixel) * near);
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
  ripple = ripple / (1.0 + 3.0 * spot.pixel) + (noise(surface * vec2(0.05, 0.11) + 0.2 * drift) - 0.5) * 0.3 / (1.0 + 0.2 * spot.pixel);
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
  // The lamps of the far bank, drawn out into streaks.
  for (float beyond = 8.0; beyond < 70.0; beyond *= 1.9) {
    colour += LAMP * 0.16 * textureLod(moods, on_map(surface + mirrored.xz * beyond + ripple * beyond * 0.4), 0.5).g;
  }
#endif
  return mix(paint(0x8d8678) * (sky_colour + 0.12 * sun_colour), colour, clamp(0.5 + afloat / min(spot.pixel, spot.reach), 0.0, 1.0));
}

vec3 ground_light(Spot spot) {
  vec3 colour = vec3(0.0);
  if (spot.cover.r < 1.0) {
    vec3 albedo = land_colour(spot), falling = falling_light(place, UP, 1.15 - 0.65 * spot.mood.r) * (1.0 - 0.2 * spot.mood.r);
#if NIGHT
    falling *= mix(2.0, 1.0, smoothstep(0.1, 1.0, spot.pixel));  // close up, the eye gets used to the dark
    falling += LAMP * spot.mood.g * mix(1.0 + 3.0 * spot.mood.g, 5.5, smoothstep(0.3, 2.0, spot.pixel));
#endif
    colour = albedo * falling;
  }
  return spot.cover.r > 0.0 ? mix(colour, water_light(spot), spot.cover.r) : colour;
}
#endif

// From afar the crowd is a haze of its own colours. It hides the ground, and where it is dense it shines.
vec3 under_crowd(vec3 colour, float dry) {
#if HEAT
  return colour;
#else
  float afar = smoothstep(40.0, DAY == 1 ? 1800.0 : 900.0, distance(eye, place));
  vec3 glow = crowd_light(place.xz) * dry;
  vec4 seen = texelFetch(dots, ivec2(on_screen() * vec2(textureSize(dots, 0))), 0);
  float cover = 1.0 - exp(-2.2 * seen.a), throng = seen.a / (seen.a + 4.0);
#if NIGHT
  return colour * (1.0 - cover) + glow * mix(0.05, 0.24, afar) + seen.rgb * (0.45 * cover + 1.1 * throng);
#elif DAY
  colour = colour * (1.0 - 0.8 * afar * max(max(glow.r, glow.g), glow.b)) + glow * glow * 0.35 * afar;
  return colour * (1.0 - cover) + seen.rgb * (0.62 * cover + 0.65 * throng);
#else
  // On paper the dots are inks, and white ones need the ground darkened to show.
  float panic = smoothstep(0.0, 0.25, min(min(glow.r, glow.g), glow.b) - 0.3 * max(glow.r, glow.b));
  colour = mix(colour * (1.0 - 0.55 * panic * smoothstep(200.0, 700.0, eye.y)), glow * 0.5, 0.5 * afar * max(max(glow.r, glow.g), glow.b));
  return mix(colour, seen.rgb * mix(0.55, 1.2, min(seen.r, seen.g)), 1.0 - exp(-3.0 * seen.a));
#endif
#endif
}

void main() {
  Spot spot = spot_here();
  light = vec4(hazed(under_crowd(ground_light(spot), 1.0 - 0.7 * spot.cover.r), place), 1.0);
}
