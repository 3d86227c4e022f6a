// A stroke's coverage, from the distance to its middle line.

noperspective in vec3 capsule;
noperspective in vec4 ink;
flat in vec3 form;

out vec4 light;

void main() {
  float away = length(vec2(capsule.x - clamp(capsule.x, 0.0, form.x), capsule.y));
  float fade = max(1.0 - away * away / ((capsule.z + 0.5) * (capsule.z + 0.5)), 0.0);
  float cover = clamp(ink.a, 0.0, 1.0) * mix(clamp(capsule.z - away + 0.5, 0.0, 1.0), fade * fade * fade, form.y);
  light = max(form.z > 0.0 ? vec4(ink.rgb * form.z, 0.0) : vec4(ink.rgb, 1.0), 0.0) * cover;
}
