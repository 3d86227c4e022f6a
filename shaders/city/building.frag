// Walls with rows of windows, some of them lit at night, and floodlit landmarks.
#include "city/surroundings.glsl"

centroid in vec3 place, surface_normal;
in vec3 unclamped_place;
flat in vec3 albedo;
flat in vec4 material;
out vec4 light;

const float STOREY = 3.7;  // m

// Courses of stone, each block a little different, which show only from close by.
float masonry(vec3 normal) {
  float near = 1.0 - smoothstep(0.1, 0.6, length(fwidth(unclamped_place))), course = place.y / 1.3;
  float along = dot(place.xz, vec2(normal.z, -normal.x)) / 3.0 + 0.5 * floor(course);
  float darker = 0.12 * hash(ivec2(floor(vec2(along, course)))) + 0.14 * step(fract(course), 0.07);
  return 1.0 - near * step(normal.y, 0.7) * darker;
}

vec3 landmark_light(vec3 normal) {
  vec3 colour = shade(place, normal, albedo, material.x, material.y, daylight(place, normal));
#if NIGHT
  float floodlight = (1.15 + dot(normal, vec3(0.15, -0.9, 0.35))) * (0.75 + 0.4 * exp(-place.y / 30.0));
  floodlight *= mix(0.38, 1.0, smoothstep(200.0, 1500.0, distance(eye, place)));  // close up, it would dazzle
  colour += albedo * (1.0 - 0.85 * material.y) * vec3(1.0, 0.82, 0.58) * floodlight;
  colour += (albedo.r < 0.1 ? vec3(0.8, 0.36, 0.08) : albedo) * 8.0 * material.z;  // dark things that glow are windows
#endif
  return colour * masonry(normal);
}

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
  float slope = 0.8 + 0.2 * normal.y + 0.35 * dot(normal.xz, towards_sun.xz);  // shows pitched roofs on a map
#if MAP
  vec3 colour = material.w == 0.0 || material.z > 0.0 ? paint(0xe0cfae) * (0.5 + 0.5 * albedo.g)
                                  : paint(0x555d6e) * (0.94 + 0.1 * hash(ivec2(material.w, 0)));
  colour *= slope;
#elif HEAT
  vec3 colour = material.w == 0.0 ? paint(0x4d5468) * (0.4 + 0.6 * albedo.g)
                                  : paint(0x171a24) * (0.75 + 0.5 * hash(ivec2(material.w, 0)));
  colour *= slope;
#else
  vec3 colour = hazed(material.w == 0.0 ? landmark_light(normal) : building_light(normal), place);
#endif
  light = vec4(colour, 1.0);
}
