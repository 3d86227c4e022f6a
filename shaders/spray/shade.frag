// How much of the lamp, and of the light from all around, gets past one rod to a place on the desk.
#include "frame.glsl"

const float LAMP_RADIUS = 0.13;  // radians

in vec3 place;
flat in vec4 start;
flat in vec3 end;
out vec4 light;

void main() {
  vec3 along = end - start.xyz, offset = place - start.xyz;
  // Seen from the lamp, the rod is a flat stroke. Its edge blurs with the distance that the light goes on.
  vec3 flat_along = along - towards_sun * dot(along, towards_sun);
  vec3 to_rod = along * clamp(dot(offset, flat_along) / dot(flat_along, flat_along), 0.0, 1.0) - offset;
  float ahead = dot(to_rod, towards_sun), blur = LAMP_RADIUS * max(ahead, 0.0) + 0.002;
  float lamp = smoothstep(-blur, blur, length(to_rod - towards_sun * max(ahead, 0.0)) - start.w);

  float away = length(along * clamp(dot(offset, along) / dot(along, along), 0.0, 1.0) - offset) / start.w;
  float around = 1.0 - 0.8 * smoothstep(4.0, 1.0, away) / max(away * away, 1.0);
  light = vec4(lamp, around, 1.0, 1.0);
}
