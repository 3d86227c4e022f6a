// The camera and the light of this frame. Stage.begin fills it, in this order.

layout(std140) uniform Frame {
  mat4 sun_projection;  // from the world to the shadow map's clip space
  float shadow_texel;   // its size in the world
  mat4 projection;      // from the world to clip space
  vec3 eye;
  float seconds;
  vec3 camera_right;
  float focal_length;  // how many pixels high a thing of size 1 looks at distance 1
  vec3 camera_up;
  float pixels_per_point;
  vec3 camera_forward;
  float near_plane;
  vec3 towards_sun;
  float shadow_softness;
  vec3 sun_colour;
  float glow_strength;
  vec3 sky_colour;
  float picture_width;
  vec3 ground_colour;
  float picture_height;
  vec3 haze_colour;
  float haze_density;
};

// The unit direction from the eye through a place on the screen, which runs from 0 to 1 each way.
vec3 view_ray(vec2 screen) {
  vec2 pixel = (screen - 0.5) * vec2(picture_width, picture_height);
  return normalize(camera_forward * focal_length + camera_right * pixel.x + camera_up * pixel.y);
}
