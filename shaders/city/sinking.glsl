// Close up, whatever would hide the middle of the picture sinks out of the way, so that a street can be watched.
#include "frame.glsl"

uniform float focus_distance;  // from the eye to what the camera looks at

// The share of its height that is left to a thing at `centre` on the ground.
float standing_share(vec2 centre, float radius, float height) {
  vec3 focus = eye + camera_forward * focus_distance;
  float run = length(eye.xz - focus.xz) + 1e-3;
  vec2 back = (eye.xz - focus.xz) / run, offset = centre - focus.xz;
  float along = dot(offset, back), aside = length(offset - back * clamp(along, 0.0, run));
  float sight_line = mix(focus.y, eye.y, clamp((along - radius - 0.06 * focus_distance) / run, 0.0, 1.0));
  float in_line = 1.0 - smoothstep(0.0, 0.1 * focus_distance + 3.0, aside - radius);
  float in_front = smoothstep(-radius, 0.0, along), too_tall = 1.0 - smoothstep(height, 1.3 * height + 1.0, sight_line);
  float close_up = 1.0 - smoothstep(280.0, 400.0, focus_distance);
  return 1.0 - 0.93 * smoothstep(0.0, 0.6, in_line * in_front * too_tall) * close_up;
}
