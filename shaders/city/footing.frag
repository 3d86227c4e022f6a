// A soft oval of shade.

uniform float darkness;

in vec2 in_shadow;
out vec4 light;

void main() { light = vec4(0.0, 0.0, 0.0, darkness * (1.0 - smoothstep(0.3, 1.0, dot(in_shadow, in_shadow)))); }
