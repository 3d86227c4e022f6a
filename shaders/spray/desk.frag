// The desk's top, with the sheet and any stencil lying on it. It covers the screen, so its lighting is kept short.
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
  vec2 on_desk = place.xz / desk + 0.5, shadow = textureLod(shadows, on_desk, 0.0).rg;
  float edge = past_edge(place.xz), paper = clamp(0.5 - edge / fwidth(edge), 0.0, 1.0);

  // The lamp makes a pool of light on the wood, and the varnish has a sheen when seen against it.
  vec4 grain = texture(wood, on_desk - vec2(0.0, place.y * sign(place.z)));
  float lit = max(dot(surface_normal, towards_sun), 0.0) * shadow.r;
  float aligned = max(dot(surface_normal, normalize(normalize(eye - place) + towards_sun)), 0.0);
  vec3 colour = grain.rgb * grain.rgb * (sun_colour * lit + sky_colour) + 0.01;
  colour += grain.a * lit * 0.16 * pow(aligned, 36.0);
  colour *= mix(0.25, 1.0, smoothstep(-0.001, 0.0035, past_edge(place.xz + towards_sun.xz * 0.002)));
  colour *= 0.22 + 0.78 * exp(-2.6 * dot(place.xz, place.xz));

  // Paper is matt, so that its colours show as they are. The margin keeps its mipmap level right at the edge.
  if (edge < 0.02) {
    vec4 paint = texture(sheet, place.xz / sheet_size + 0.5);
    vec3 surface = mix(to_linear(paint.rgb), CARD, stencil * (1.0 - paint.a));
    colour = mix(colour, surface * (sun_colour * towards_sun.y * mix(0.62, 1.0, shadow.r) + sky_colour), paper);
  }
  light = vec4(colour * shadow.g, 1.0);
}
