// Sine, cosine, arctangent, exponential and logarithm, built from exact operations only.
// Libraries round these differently on each platform; written out, they give the same bits everywhere.
// Each reduces its argument to a short interval and sums the Taylor series there, with no branch that stops SIMD.

constexpr float PI = 3.14159265f;
constexpr float TAU = 6.28318531f;

// c0 + x·(c1 + x·(c2 + ...))
RULE float polynomial(float, float last) { return last; }
template <class... Rest> RULE float polynomial(float x, float first, Rest... rest) {
  return fmaf(polynomial(x, rest...), x, first);
}

RULE float mix(float from, float to, float share) { return fmaf(to - from, share, from); }
RULE float saturate01(float x) { return clamp(x, 0.0f, 1.0f); }
RULE float smoothstep(float low, float high, float x) {
  const float t = saturate01((x - low) / (high - low));
  return t * t * fmaf(-2.0f, t, 3.0f);
}

// The same direction, between -π and π.
RULE float wrap_angle(float angle) { return fmaf(-TAU, rintf(angle * (1 / TAU)), angle); }

struct SineCosine { float sine, cosine; };

// Good to 2e-7 for angles up to 1e5.
RULE SineCosine sine_cosine(float angle) {
  const float quarters = rintf(angle * (2 / PI));
  const float x = fmaf(quarters, 4.37113883e-8f, fmaf(quarters, -1.57079637f, angle));  // π/2 in two parts
  const float s = x * polynomial(x * x, 1.0f, -1 / 6.0f, 1 / 120.0f, -1 / 5040.0f, 1 / 362880.0f);
  const float c = polynomial(x * x, 1.0f, -0.5f, 1 / 24.0f, -1 / 720.0f, 1 / 40320.0f);
  const int quadrant = int(quarters);
  const float sine = quadrant & 1 ? c : s, cosine = quadrant & 1 ? s : c;
  return {quadrant & 2 ? -sine : sine, (quadrant + 1) & 2 ? -cosine : cosine};
}
RULE float sine(float angle) { return sine_cosine(angle).sine; }
RULE float cosine(float angle) { return sine_cosine(angle).cosine; }

// The angle of (x, y) from +x, as atan2; 0 at the origin.
RULE float arctangent(float y, float x) {
  const float small = lesser(fabsf(x), fabsf(y)), large = greater(fabsf(x), fabsf(y));
  const bool steep = small > 0.41421356f * large;  // past π/8, measure from the diagonal instead
  const float t = (steep ? small - large : small) / (steep ? small + large : greater(large, 1e-37f));
  float angle = t * polynomial(t * t, 1.0f, -1 / 3.0f, 1 / 5.0f, -1 / 7.0f, 1 / 9.0f, -1 / 11.0f, 1 / 13.0f, -1 / 15.0f);
  angle = steep ? angle + PI / 4 : angle;
  angle = fabsf(y) > fabsf(x) ? PI / 2 - angle : angle;
  return copysignf(x < 0 ? PI - angle : angle, y);
}

// e to the power x, with x held between -87 and 88.
RULE float exponential(float x) {
  x = clamp(x, -87.0f, 88.0f);
  const float twos = rintf(x * 1.44269504f);
  const float r = fmaf(twos, 1.90465421e-9f, fmaf(twos, -0.693147182f, x));  // ln 2 in two parts
  const float series = polynomial(r, 1.0f, 1.0f, 0.5f, 1 / 6.0f, 1 / 24.0f, 1 / 120.0f, 1 / 720.0f, 1 / 5040.0f);
  return series * float_of(u32(int(twos) + 127) << 23);
}

// The natural logarithm of a positive, normal number.
RULE float logarithm(float x) {
  const int twos = int(bits_of(x) - bits_of(0.70710678f)) >> 23;
  const float m = float_of(bits_of(x) - (u32(twos) << 23));  // between √½ and √2
  const float s = (m - 1) / (m + 1);
  return fmaf(float(twos), 0.693147182f, s * polynomial(s * s, 2.0f, 2 / 3.0f, 2 / 5.0f, 2 / 7.0f, 2 / 9.0f));
}
