// A mesh in its own colours.
#include "surface.glsl"

out vec4 light;

void main() { light = vec4(lit_surface(albedo), 1.0); }
