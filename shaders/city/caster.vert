// The buildings, as the sun sees them.

uniform mat4 to_sun;

in vec3 position;

void main() {
  gl_Position = to_sun * vec4(position, 1.0);
}
