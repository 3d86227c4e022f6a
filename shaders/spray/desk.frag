// The desk's top, with the sheet and any stencil lying on it.
#include "colour.glsl"
#include "surface.glsl"

uniform sampler2D wood, shadows, sheet;
uniform vec2 desk, sheet_size;  // metres
uniform float stencil;          // 1 while it lies on the sheet

out vec4 light;

const vec3 CARD = vec3(0.075, 0.08, 0.09);

// Metres from the sheet's edge; negative on it.
float past_edge(vec2 at) {
  vec2 past = abs(at) - 0.5 * sheet_size;
  return max(past.x, past.y);
}

void main() {
  vec2 on_desk = place.xz / desk + 0.5;
  vec4 grain = texture(wood, on_desk - vec2(0.0, place.y * sign(place.z))), paint = texture(sheet, place.xz / sheet_size + 0.5);
  vec2 shadow = textureLod(shadows, on_desk, 0.0).rg;

  float edge = past_edge(place.xz), paper = clamp(0.5 - edge / fwidth(edge), 0.0, 1.0);
  float under_paper = mix(0.5, 1.0, smoothstep(-0.001, 0.0035, past_edge(place.xz + towards_sun.xz * 0.002)));
  vec3 colour = to_linear(mix(grain.rgb * under_paper, paint.rgb, paper));
  colour = mix(colour, CARD, paper * stencil * (1.0 - paint.a));

  // The lamp makes a pool of light. Paper is matt, so that its colours show as they are.
  float pool = 0.22 + 0.78 * exp(-dot(place.xz, place.xz) * (1.0 - paper) * 2.6);
  vec3 matt = colour * (sun_colour * towards_sun.y * mix(0.3, 1.0, shadow.r) + sky_colour);
#if FULL_QUALITY
  vec3 varnished = shade(place, normalize(surface_normal), colour, grain.a, 0.0, shadow.r);
#else
  vec3 varnished = colour * (sun_colour * max(dot(surface_normal, towards_sun), 0.0) * shadow.r + sky_colour) + 0.012;
#endif
  light = vec4(mix(varnished, matt, paper) * shadow.g * pool, 1.0);
}
