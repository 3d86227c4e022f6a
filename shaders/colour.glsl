// Between sRGB and linear light.

vec3 to_linear(vec3 srgb) {
  return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 to_srgb(vec3 light) {
  return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

// The opposite of pack_colour in draw.cuh.
vec4 unpack_colour(uint bits) { return vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0; }

float luminance(vec3 light) { return dot(light, vec3(0.2126, 0.7152, 0.0722)); }
