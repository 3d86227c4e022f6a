// One kind of sprite. Light has an alpha of 0, so it adds; soot covers.

uniform sampler2D grain;

in vec2 offset;
flat in vec4 ink;
flat in float seed;

out vec4 light;

void main() {
  float away = length(offset), dome = max(1.0 - away * away, 0.0);
#if KIND == GLOW
  light = vec4(ink.rgb * ink.a * dome * dome * dome, 0.0);
#elif KIND == RING
  float line = clamp((0.025 - abs(away - 0.92)) / fwidth(away) + 0.7, 0.0, 1.0);
  light = vec4(ink.rgb * ink.a * (line + 0.1 * smoothstep(0.5, 0.92, away) * step(away, 0.92)), 0.0);
#else
  float ragged = texture(grain, offset * 0.1 + seed * vec2(0.37, 0.91)).r;
  float body = dome * (1.25 - 0.25 * dome) * max(4.0 * ragged - 1.05, 0.0);
#if KIND == FIRE
  float heat = smoothstep(0.15, 1.3, body) * ink.a;
  light = vec4(ink.rgb * heat * vec3(1.0, 0.62 + 1.1 * heat, 0.15 + heat * heat), 0.0);
#else
  light = vec4(ink.rgb, 1.0) * ink.a * smoothstep(0.05, 0.9, body);
#endif
#endif
}
