// The quad around one Stroke of draw.cuh, laid out in pixels.
#include "colour.glsl"
#include "frame.glsl"

in vec3 instance_start, instance_end;
in uint instance_colour, instance_end_colour;
in float instance_width, instance_points, instance_glow, instance_softness;

noperspective out vec3 capsule;  // pixels along from the start, pixels across, and the radius here
noperspective out vec4 ink;
flat out vec3 form;  // length in pixels, softness, glow

void main() {
  vec4 a = projection * vec4(instance_start, 1.0), b = projection * vec4(instance_end, 1.0);
  float nearest = near_plane * 1.01;
  if (max(a.w, b.w) < nearest) {
    gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
    return;
  }
  if (a.w < nearest) a = mix(a, b, (nearest - a.w) / (b.w - a.w));
  if (b.w < nearest) b = mix(b, a, (nearest - b.w) / (a.w - b.w));

  vec2 half_picture = 0.5 * vec2(picture_width, picture_height);
  vec2 span = (b.xy / b.w - a.xy / a.w) * half_picture;
  float span_length = length(span);
  vec2 along = span_length > 1e-3 ? span / span_length : vec2(1.0, 0.0);

  bool at_end = gl_VertexID >= 2;
  vec4 tip = at_end ? b : a;
  float wanted = 0.5 * max(instance_width * focal_length / tip.w, instance_points * pixels_per_point);
  float radius = max(wanted, 0.5);  // anything thinner than a pixel fades instead
  vec2 corner = (vec2(at_end, gl_VertexID & 1) * 2.0 - 1.0) * (radius + 0.75);
  vec2 offset = along * corner.x + vec2(-along.y, along.x) * corner.y;
  gl_Position = vec4(tip.xy / tip.w + offset / half_picture, min(tip.z / tip.w, 1.0), 1.0);

  capsule = vec3(corner.x + (at_end ? span_length : 0.0), corner.y, radius);
  ink = unpack_colour(at_end ? instance_end_colour : instance_colour);
  ink = vec4(to_linear(ink.rgb), ink.a * wanted / radius);
  form = vec3(span_length, instance_softness, instance_glow);
}
