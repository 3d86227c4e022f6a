// What lights everything in the city: the sun and its shadows, street lamps, and the glow of the crowd.
// Exactly one of DAY, NIGHT, HEAT and MAP is 1.
#include "city/sinking.glsl"
#include "colour.glsl"
#include "lighting.glsl"
#include "noise.glsl"

#define FLAT (HEAT == 1 || MAP == 1)

uniform vec4 map_box;     // the least x and z, and the greatest
uniform sampler2D moods;  // over the map: shelter from the sky, lamplight, the water's depth, woodland

uniform sampler2DShadow wide_shadows, close_shadows;
uniform mat4 to_wide, to_close;
uniform vec2 shadow_texels;  // m to a texel of each; 0 while the close one is not in use

uniform sampler2D density;    // the crowd's light, and people to the m²
uniform vec3 density_window;  // its least x and z, and its side
uniform float full_glow;      // the amount of that light at which it starts to level off
uniform vec3 heat_colours[6];
uniform vec2 heat_scale;  // people to the m² at the first and the last of those

const vec3 LAMP = vec3(1.0, 0.5, 0.17);

// A colour written as 0xRRGGBB, near enough in linear light.
vec3 paint(int hex) { return pow(vec3(hex >> 16, hex >> 8 & 255, hex & 255) / 255.0, vec3(2.2)); }

vec2 on_map(vec2 place) { return (place - map_box.xy) / (map_box.zw - map_box.xy); }

float lit_in(sampler2DShadow shadows, vec3 at) {
  at = at * 0.5 + 0.5;
#if FULL_QUALITY
  vec3 aside = vec3(0.55, 0.3, 0.0) / float(textureSize(shadows, 0).x);
  return 0.5 * (textureLod(shadows, at + aside, 0.0) + textureLod(shadows, at - aside, 0.0));
#else
  return textureLod(shadows, at, 0.0);
#endif
}

// How much of the sun gets past the buildings and the trees.
float daylight(vec3 place, vec3 normal) {
#if FLAT
  return 1.0;
#else
  if (shadow_texels.y > 0.0) {
    vec3 at = (to_close * vec4(place + normal * shadow_texels.y * 1.2, 1.0)).xyz;
    if (max(max(abs(at.x), abs(at.y)), abs(at.z)) < 0.99) return lit_in(close_shadows, at);
  }
  return lit_in(wide_shadows, (to_wide * vec4(place + normal * shadow_texels.x * 1.2, 1.0)).xyz);
#endif
}

// The density texture at a place, fading out toward the edge of its window.
vec4 crowd_at(vec2 place) {
  vec2 at = (place - density_window.xy) / density_window.z, inside = min(at, 1.0 - at);
  return textureLod(density, at, 0.0) * clamp(min(inside.x, inside.y) * 24.0, 0.0, 1.0);
}

// The light that the crowd casts. It grows ever more slowly, so a throng keeps its colour.
vec3 crowd_light(vec2 place) {
  vec3 light = crowd_at(place).rgb / full_glow;
  return light / (1.0 + max(max(light.r, light.g), light.b));
}

// The light that falls on a matt surface from the sun and the sky.
vec3 falling_light(vec3 place, vec3 normal, float open_to_sky) {
  float sun = max(dot(normal, towards_sun), 0.0) * daylight(place, normal);
  return sun_colour * sun + mix(ground_colour, sky_colour, normal.y * 0.5 + 0.5) * open_to_sky;
}

// The sky in a direction, as the backdrop and the water show it.
vec3 sky_towards(vec3 way) {
  float sunward = pow(max(dot(way, towards_sun), 0.0), 4.0);
#if NIGHT
  return mix(haze_colour * 1.3, haze_colour * 0.25, smoothstep(0.0, 0.5, way.y)) + sun_colour * 0.4 * sunward;
#else
  return mix(haze_colour, vec3(0.13, 0.32, 0.72), 1.0 - exp(-4.5 * max(way.y, 0.0))) + sun_colour * 0.2 * sunward;
#endif
}
