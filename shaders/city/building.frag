// Walls with rows of windows, some of them lit at night.
#include "city/walls.glsl"

const float STOREY = 3.7;  // m

vec3 building_light(vec3 normal) {
  int style = int(material.w);
  bool is_tower = style >= 128;
  float is_wall = step(normal.y, 0.3);
  float along_wall = dot(unclamped_place.xz, vec2(normal.z, -normal.x)), bay_width = 2.6 + 0.5 * float(style & 3);
  vec2 bays = vec2(along_wall / bay_width, unclamped_place.y / STOREY);
  vec2 blur = fwidth(bays) + 1e-4;
  vec2 pane = is_tower ? vec2(0.8, 0.66) : vec2((style & 12) == 0 ? 0.92 : 0.5, 0.48);  // a window's share of its bay
  vec2 within = clamp((0.5 * pane - abs(fract(bays) - 0.5)) / blur + 0.5, 0.0, 1.0);
  within = mix(within, pane, smoothstep(0.3, 0.7, blur));  // too small to tell apart, windows only darken the wall
  float glass = within.x * within.y * is_wall * step(material.x, 0.99);

  vec3 falling = falling_light(place, normal, mix(0.45, 1.0, max(smoothstep(0.0, 24.0, place.y), normal.y)));
  // Close up, roofs are weathered and walls show their floors.
  float near = 1.0 - smoothstep(0.15, 0.8, length(fwidth(unclamped_place)));
  if (near > 0.0) falling *= 1.0 - near * mix(0.16 * noise(place.xz * 0.3), 0.14 * step(fract(bays.y), 0.07), is_wall);
  vec3 reflected = albedo * falling * 0.22 + sky_towards(vec3(normal.x, 0.4, normal.z)) * (is_tower ? 0.26 : 0.1);
  vec3 crowd = crowd_light(place.xz + normal.xz * 4.0);
#if NIGHT
  float lamplight = textureLod(moods, on_map(place.xz + normal.xz * 4.0), 0.5).g;
  falling += (LAMP * lamplight * 1.6 + crowd * 0.8) * exp(-place.y / 11.0) * is_wall;  // from the street
  falling += crowd * 0.1 + LAMP * 10.0 * material.z;
  falling += vec3(0.03, 0.025, 0.04) * is_wall * (1.0 + 0.6 * normal.x);  // the city's own glow
  // From afar, whole runs of windows are lit together, so that the city sparkles and does not blur to grey.
  vec2 rooms = exp2(ceil(log2(max(blur * 1.4, 1.0))));
  float luck = hash(ivec2(floor(bays / rooms)) + ivec2(style * 131, style)), awake = 0.08 + 0.3 * hash(ivec2(style, 7));
  vec3 bulb = mix(vec3(1.0, 0.62, 0.25), vec3(0.75, 0.88, 1.0), step(0.75, hash(ivec2(style, 3))));
  if (luck < awake) reflected = bulb * (0.25 + 1.5 * luck * luck / (awake * awake)) / sqrt(rooms.x);
#else
  falling += crowd * 0.5 * exp(-place.y / 25.0);
#endif
  return mix(albedo * falling, reflected, glass);
}

void main() {
  vec3 normal = normalize(surface_normal);
#if MAP
  vec3 colour = material.z > 0.0 ? landmark_on_map() : paint(0x555d6e) * (0.94 + 0.1 * hash(ivec2(material.w, 0)));
  light = vec4(colour * relief(normal), 1.0);
#elif HEAT
  light = vec4(paint(0x171a24) * (0.75 + 0.5 * hash(ivec2(material.w, 0))) * relief(normal), 1.0);
#else
  light = vec4(hazed(building_light(normal), place), 1.0);
#endif
}
