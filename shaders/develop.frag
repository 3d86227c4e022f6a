// From linear light to the finished picture.
#include "colour.glsl"

uniform sampler2D light, blurred;
uniform float bloom, exposure, contrast, saturation, vignette;

in vec2 screen;
out vec4 picture;

#if SMOOTH_EDGES
float tone_at(int x, int y) {
  ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(light, 0) - 1);
  float value = texelFetch(light, pixel, 0).g * exposure;
  return sqrt(value / (1.0 + value));
}

// Without multisampling: find the slope of the tone among a pixel's corners, and blur along an edge but not across it.
vec3 read_light() {
  vec2 texel = 1.0 / vec2(textureSize(light, 0));
  vec3 centre = texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb;
  float rising = 0.5 * (tone_at(1, 1) - tone_at(-1, -1));
  float falling = 0.5 * (tone_at(1, -1) - tone_at(-1, 1));
  float strength = max(abs(rising), abs(falling));
  if (strength < 0.04) return centre;
  vec2 along = vec2(falling - rising, rising + falling);
  along = clamp(along * 0.5 / (min(abs(along.x), abs(along.y)) + 0.5 * strength), -1.5, 1.5) * texel;
  vec3 beside = 0.5 * (textureLod(light, screen + along, 0.0).rgb + textureLod(light, screen - along, 0.0).rgb);
  return mix(centre, beside, 0.7 * smoothstep(0.04, 0.1, strength));
}
#else
vec3 read_light() { return texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb; }
#endif

// Colours up to the knee are shown as they are. Brighter ones bend toward 1 and lose their hue, as on film.
vec3 tone_map(vec3 colour) {
  const float KNEE = 0.7, ROOM = 1.0 - KNEE;
  float peak = max(max(colour.r, colour.g), max(colour.b, KNEE));
  float shown = 1.0 - ROOM * ROOM / (peak - KNEE + ROOM), lost = peak - shown;
  return mix(colour * (shown / peak), vec3(shown), lost / (lost + 3.0));
}

void main() {
  vec3 colour = read_light();
  if (bloom > 0.0) colour += bloom * textureLod(blurred, screen, 0.0).rgb;
  vec2 off_centre = screen - 0.5;
  colour *= exposure * (1.0 - 2.0 * vignette * dot(off_centre, off_centre));
  float grey = max(luminance(colour), 1e-6);
  colour = max(mix(vec3(grey), colour, saturation), 0.0) * pow(grey / 0.18, contrast - 1.0);
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;  // hides the bands in smooth skies
  picture = vec4(to_srgb(tone_map(colour)) + dither / 255.0, 1.0);
}
