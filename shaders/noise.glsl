// Repeatable noise, from 0 to 1.

float hash(ivec2 cell) {
  uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
  return float((bits ^ bits >> 13) * 0x297A2D39u >> 8) / 16777216.0;
}

// Smooth, with about one bump to a unit.
float noise(vec2 place) {
  ivec2 cell = ivec2(floor(place));
  vec2 share = smoothstep(0.0, 1.0, fract(place));
  return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), share.x),
             mix(hash(cell + ivec2(0, 1)), hash(cell + ivec2(1, 1)), share.x), share.y);
}

// Layers of noise, each twice as fine and half as strong as the last.
float fractal_noise(vec2 place, int layers) {
  float sum = 0.0, total = 0.0, strength = 1.0;
  for (int layer = 0; layer < layers; ++layer, strength *= 0.5) {
    sum += strength * noise(place);
    total += strength;
    place = mat2(1.6, 1.2, -1.2, 1.6) * place + 17.3;
  }
  return sum / total;
}
