// A person in the middle distance: a quad that faces the viewer, and is never too small to see.
#include "city/piece.glsl"

out vec2 in_body;  // in half widths from the middle
flat out vec3 colour;
flat out float half_height;

void main() {
  vec3 chest = instance_position + vec3(0.0, instance_lean > 1.0 ? 0.3 : 0.9, 0.0);
  float metres_per_point = pixels_per_point * distance(eye, chest) / focal_length;
  float half_width = max(0.27, 0.95 * metres_per_point);
  float upright = instance_lean > 1.0 ? 0.0 : length(normalize(chest - eye).xz);
#if FLAT
  half_width = clamp(0.55, 1.35 * metres_per_point, max(3.5 * metres_per_point, 0.26));
  upright = 0.0;
  chest.y *= 0.1;
#endif
  half_height = max(0.9 * upright / half_width, 1.0);
  in_body = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * vec2(1.0, half_height);
  vec3 falling = sun_colour * 0.3 * daylight(instance_position, vec3(0.0, 1.0, 0.0)) + sky_colour * 0.8;
  float variety = instance_size * instance_size;  // or a throng would be one flat colour
  colour = hazed(to_linear(unpack_colour(instance_tint).rgb) * (falling + shine() + 0.1) * variety, chest);
#if FLAT
  colour = to_linear(unpack_colour(instance_tint).rgb) * 0.9;
#endif
  gl_Position = projection * vec4(chest + (camera_right * in_body.x + camera_up * in_body.y) * half_width, 1.0);
}
