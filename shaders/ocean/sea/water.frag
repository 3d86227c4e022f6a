// The sea's surface: light from within the water, the sky and sun mirrored on it, and foam on top.
#include "lighting.glsl"
#include "ocean/sea/sky.glsl"

uniform sampler2DArray waves;  // slope along x and z, its square, and foam
uniform sampler2D wakes;       // froth, slope along x and z, and hulls' reflections
uniform sampler2D foam;        // a net of threads, and soft blotches
uniform vec2 tile_axes[3];     // each cascade's axis, over its width
uniform vec2 wind;             // the way it blows
uniform float sky_blur;        // the mipmap level at which a texel of the sky is one radian wide
uniform vec3 deep_colour, crest_colour;

in vec3 from_eye, wake_place;
in vec2 tiles;
centroid in vec4 haze, state;
centroid in vec2 depths;
out vec4 light;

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
  return min(fresnel(dot(halfway, to_eye)) * facets * 0.25 / (max(to_eye.y, 0.0) + 0.22), 14.0);
}

// Sand seen through shallow water, which takes the red first. Weed darkens it in patches.
vec3 over_sea_bed(vec3 deep, float shore, float weed) {
  float depth = max(shore, 0.0) * (0.035 + 0.00042 * shore) * (1.0 + 0.5 * weed);
  vec3 bed = mix(vec3(0.5, 0.46, 0.33), vec3(0.1, 0.16, 0.12), smoothstep(0.12, 0.3, weed) * smoothstep(25.0, 70.0, shore));
  return mix(deep, bed, exp(-depth * vec3(0.85, 0.17, 0.15)) * smoothstep(300.0, 200.0, shore));
}

void main() {
  vec3 to_eye = -normalize(from_eye);
  vec4 swell = cascade(0), chop = cascade(1), ripple = cascade(2);
  vec4 wake = textureLod(wakes, wake_place.xy / max(wake_place.z, 1e-3), 0.0);
  float ripples = state.y * (1.0 - 0.6 * min(wake.x * 2.5, 1.0));  // a wake lies smooth
  vec2 slope = swell.xy * state.x + (chop.xy + ripple.xy) * ripples + (wake.yz - 128.0 / 255.0);
  float variance = swell.z * state.x * state.x + (chop.z + ripple.z + 0.0012) * ripples * ripples + 0.0002;

  // At a low angle the faces that lean away are hidden, so the average face that is seen leans toward the eye.
  float rough = sqrt(variance);
  vec2 leaning = to_eye.xz * (variance / (max(to_eye.y, 0.0) + rough));
  vec3 normal = normalize(vec3(leaning.x - slope.x, 1.0, leaning.y - slope.y));
  float facing = dot(normal, to_eye);
  vec3 mirrored = 2.0 * facing * normal - to_eye;
  mirrored.y = abs(mirrored.y);
  vec3 reflection = textureLod(sky, sky_place(mirrored), sky_blur + log2(0.006 + 0.5 * rough)).rgb;
  reflection = mix(reflection, 0.16 * sky_colour, 0.85 * wake.w);

  float lit = sunlight(eye + from_eye + vec3(slope.x, 0.0, slope.y) * 2.0, vec3(0.0));
  vec3 sun = sun_colour * (lit * mix(0.4, 1.0, state.w));
  vec3 daylight = 0.75 * sky_colour + sun * (0.25 + 0.75 * max(dot(normal, towards_sun), 0.0));

  vec3 water = deep_colour;
  vec2 across = dFdx(tiles), down = dFdy(tiles);
  float footprint = sqrt(length(across) * length(down));
  if (depths.x < 300.0) {
    float weed = textureLod(foam, (tiles + slope * 9.0) / 610.0, log2(footprint)).g - 0.5;
    water = over_sea_bed(water, depths.x, weed);
  }

  // Sunlight that enters the back of a crest comes out of its face, green.
  float backlit = 0.6 - 0.4 * dot(to_eye.xz, towards_sun.xz);
  float thin = depths.y * depths.y * clamp(0.3 - 3.2 * dot(slope, to_eye.xz), 0.0, 1.4);
  float caps = state.z * (swell.w * (0.62 + 0.75 * chop.w) + 0.55 * chop.w * depths.y * depths.y);
  float froth = max(wake.x, caps);
  water += crest_colour * (thin * backlit * backlit + 1.5 * min(wake.x + 0.5 * caps, 0.7));

  vec3 colour = mix(water * daylight, reflection, fresnel(clamp(facing + 0.25 * rough, 0.0, 1.0)));
  colour += sun * (lit * glitter(to_eye, slope, 0.6 * variance));

  if (froth > 0.06) {
    const vec2 SCALE = vec2(1.0 / 58.0, 1.0 / 41.0);  // drawn out along the wind
    float net = textureLod(foam, turned(wind, tiles) * SCALE, log2(footprint * 10.0)).r;
    float soft = min(0.2 + 0.2 * footprint, 0.45);  // from afar the net is grey, and cover is simply in proportion
    float cover = smoothstep(-soft, soft, net + 1.12 * froth - 1.08) * smoothstep(0.06, 0.3, froth);
    colour = mix(colour, (0.5 + 0.22 * net) * daylight, cover * (0.6 + 0.4 * min(froth * 1.3, 1.0)));
  }
  light = vec4(mix(colour, haze.rgb, haze.a), 1.0);
}
