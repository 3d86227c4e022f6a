// 16-bit floats, for kernels that fill textures. Python sees them as float16.

struct half { u16 bits; };

// Rounds to the nearest half, and holds larger values at ±65504.
RULE half to_half(float value) {
  const float scaled = lesser(fabsf(value), 65504.0f) * 0x1p-112f;  // moves the exponent to a half's bias
  return {u16((bits_of(value) >> 16 & 0x8000) | (bits_of(scaled) + 0x1000) >> 13)};
}

// Four at once, as one RGBA texel.
RULE void store_texel(half* texels, i64 index, float r, float g, float b, float a) {
  ((u64*)texels)[index] =
      to_half(r).bits | u64(to_half(g).bits) << 16 | u64(to_half(b).bits) << 32 | u64(to_half(a).bits) << 48;
}
