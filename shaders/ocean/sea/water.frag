// The sea's surface: light from within the water, the sky and sun mirrored on it, and foam on top.
#include "ocean/sea/sky.glsl"

uniform sampler2DArray waves;  // slope along x and z, its square, and foam
uniform sampler2D wakes;       // froth, slope along x and z, and bubbles
uniform sampler2D foam;        // a net of threads, and soft blotches
uniform sampler2D mirror;      // ships and islands, upside down
uniform sampler2DShadow mirror_depths, shadow_map;
uniform vec2 tile_axes[3];     // each cascade's axis, over its width
uniform vec2 wind;             // the way it blows
uniform float sky_blur;        // the mipmap level at which a texel of the sky is one radian wide
uniform float streaks;         // of old foam, which a gale draws out
uniform vec3 deep_colour, crest_colour;

in vec3 from_eye, wake_place, shadow_place;
in vec2 tiles;
in vec3 beyond;
centroid in float haze;
centroid in float from_shore, height, swell_share, ripple_share, whitecap_share, open_sky;
out vec4 light;

// Mipmap levels. Reading finer ones keeps waves crisp at a low angle, for less than anisotropic filtering costs.
const float SHARPENING = -1.2;

vec2 turned(vec2 axis, vec2 place) { return vec2(dot(axis, place), axis.x * place.y - axis.y * place.x); }

// A cascade, with the variance of the slopes within this pixel in place of their mean square.
vec4 cascade(int number) {
  vec4 wave = texture(waves, vec3(turned(tile_axes[number], tiles), number), SHARPENING);
  wave.z = max(wave.z - dot(wave.xy, wave.xy), 0.0);
  return wave;
}

float fresnel(float facing) {
  float grazing = 1.0 - facing, square = grazing * grazing;
  return 0.02 + 0.98 * square * square * grazing;
}

// The share of the sun's light that facets too small to see throw at the eye, if their slopes are normally distributed.
float glitter(vec3 to_eye, vec2 slope, float variance) {
  vec3 halfway = normalize(to_eye + towards_sun);
  float upright = 1.0 / max(halfway.y, 0.02);
  vec2 miss = halfway.xz * upright + slope;
  float facets = exp(-dot(miss, miss) / variance) / variance * (upright * upright) * (upright * upright);
  float share = fresnel(dot(halfway, to_eye)) * facets * 0.06 / (max(to_eye.y, 0.0) + 0.2);
  return share / (1.0 + 0.22 * share);  // softly capped, or the sun's path would burn out
}

// The ship or island that this water mirrors. A face that throws its ray higher than flat water would, by `lift`,
// shows what stands higher up. What is nearer to the eye than the water itself cannot be mirrored in it.
vec4 solid_reflection(vec2 slope, float lift) {
  vec2 place = vec2(0.0, 1.0) + gl_FragCoord.xy / vec2(picture_width, -picture_height);
  place += vec2(-0.06 * dot(slope, camera_right.xz), 0.3 * lift);
  vec4 solid = textureLod(mirror, place, 0.0);
  if (solid.a > 0.0)
    solid = min(solid, vec4(0.7, 0.7, 0.7, 1.0)) * (1.0 - textureLod(mirror_depths, vec3(place, gl_FragCoord.z), 0.0));
  return solid;
}

// Sand seen through shallow water, which takes the red first. Weed darkens it in patches.
vec3 over_sea_bed(vec3 deep, float shore, float weed) {
  float depth = max(shore, 0.0) * (0.035 + 0.00042 * shore) * (1.0 + 0.5 * weed);
  vec3 bed =
      mix(vec3(0.46, 0.43, 0.3), vec3(0.08, 0.14, 0.11), smoothstep(0.08, 0.24, weed) * smoothstep(25.0, 70.0, shore));
  return mix(deep, bed, exp(-depth * vec3(0.85, 0.17, 0.15)) * smoothstep(300.0, 200.0, shore));
}

// How much of the water `froth` hides, and how white it is. As it thins, holes open in it until only threads are left.
// `footprint` is the pixel's size on the water, in metres.
vec2 foam_cover(float froth, float footprint) {
  vec2 place = turned(wind, tiles);
  float level = log2(footprint * 10.0);
  float net = textureLod(foam, place / vec2(52.0, 37.0), level).r;
#if FULL_QUALITY
  net = mix(net, textureLod(foam, place / vec2(17.3, 14.1), level + 1.3).r, 0.4);
#else
  net = mix(net, 0.5, 0.25);
#endif
  float soft = min(0.3 + 0.25 * footprint, 0.6);  // from afar the net is grey, and cover is simply in proportion
  float thickness = net + 0.95 * froth - 0.92;
  return vec2(smoothstep(-0.6 * soft, 1.3 * soft, thickness) * smoothstep(0.04, 0.3, froth), 0.8 + 0.35 * thickness);
}

void main() {
  vec3 to_eye = -normalize(from_eye);
  vec2 across = dFdx(tiles), down = dFdy(tiles);
  float footprint = sqrt(sqrt(dot(across, across) * dot(down, down)));
  vec4 swell = cascade(0), chop = cascade(1), ripple = cascade(2);
  vec4 wake = textureLod(wakes, wake_place.xy / max(wake_place.z, 1e-3), 0.0);
  float ripples = ripple_share * (1.0 - 0.55 * min(wake.w * 3.0, 1.0));  // a wake lies smooth
  vec2 slope = swell.xy * swell_share + (chop.xy + 0.9 * ripple.xy) * ripples + (wake.yz - 128.0 / 255.0);
  float variance =
      swell.z * swell_share * swell_share + (chop.z + 0.8 * ripple.z + 0.0006) * ripples * ripples + 0.0002;

  // At a low angle the faces that lean away are hidden, so the average face that is seen leans toward the eye.
  float rough = sqrt(variance);
  vec2 leaning = to_eye.xz * (1.25 * variance / (max(to_eye.y, 0.0) + rough));
  vec3 normal = normalize(vec3(leaning.x - slope.x, 1.0, leaning.y - slope.y));
  float facing = dot(normal, to_eye);
  vec3 mirrored = 2.0 * facing * normal - to_eye;
  mirrored.y = abs(mirrored.y);
  vec3 reflection = textureLod(sky, sky_place(mirrored), sky_blur + log2(0.012 + 0.6 * rough)).rgb;
#if MIRROR
  vec4 solid = solid_reflection(slope, mirrored.y - to_eye.y) / (1.0 + 40.0 * variance);  // rough water scatters it
#else
  vec4 solid = vec4(0.0);
#endif
  reflection = (reflection * (1.0 - solid.a) + solid.rgb) * vec3(0.78, 0.92, 1.0);

  // Waves bend the edges of shadows, which hides the map's texels too.
  vec2 outside = abs(shadow_place.xy - 0.5);
  float lit = textureLod(shadow_map, shadow_place + vec3(slope * (1.5 * shadow_softness), 0.0), 0.0);
  lit = mix(lit, 1.0, smoothstep(0.45, 0.5, max(outside.x, outside.y)));
  vec3 sun = sun_colour * (lit * mix(0.45, 1.0, open_sky));
  vec3 daylight = 1.05 * sky_colour + sun * (0.17 + 0.62 * max(dot(normal, towards_sun), 0.0));

  vec3 water = deep_colour * max(0.7 + 0.9 * height - 2.2 * dot(slope, towards_sun.xz), 0.35);  // troughs are dark
  if (from_shore < 300.0) {
    float weed = textureLod(foam, (tiles + slope * 9.0) / 610.0, log2(footprint)).g - 0.5;
    water = over_sea_bed(water, from_shore, weed);
  }

  // A long wave breaks where short ones ride on it. Whitecaps fade from far off, where only their repeats would show.
  float crest = height * height;
  float caps = swell.w * (0.6 + 0.7 * chop.w + 1.2 * dot(chop.xy, wind)) + chop.w * (0.15 + 0.75 * crest);
  caps *= whitecap_share * smoothstep(14.0, 2.0, length(across));
#if FULL_QUALITY
  float streaked = streaks * swell_share * smoothstep(2.0, 0.3, length(across));
  if (streaked > 0.0)
    caps = max(caps, streaked * textureLod(foam, turned(wind, tiles) / vec2(1100.0, 110.0), log2(footprint * 3.0)).r);
#endif

  // Sunlight that enters the back of a crest comes out of its face, green. So does light that bubbles scatter.
  float backlit = 0.65 - 0.35 * dot(to_eye.xz, towards_sun.xz);
  float thin = crest * clamp(0.35 - 4.0 * dot(slope, to_eye.xz), 0.0, 1.6) * (1.0 - 0.7 * to_eye.y);
  water += crest_colour * (1.3 * thin * backlit + 1.15 * wake.w + 0.5 * caps);

  vec3 colour = mix(water * daylight, reflection, fresnel(clamp(facing + 0.25 * rough, 0.0, 1.0)));
  colour += sun * (lit * (1.0 - solid.a) * mix(0.45, 1.0, open_sky) * glitter(to_eye, slope, 0.45 * variance));

  float froth = max(wake.x, caps);
  if (froth > 0.04) {
    vec2 cover = foam_cover(froth, footprint);
    colour = mix(colour, cover.y * (0.5 * daylight + 0.48 * haze_colour), cover.x);
  }
  light = vec4(mix(colour, clamp(beyond, 0.0, 3.0), min(haze, 1.0)), 1.0);
}
