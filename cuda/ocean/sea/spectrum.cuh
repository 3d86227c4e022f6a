// How a wind shares its energy among waves of each length and direction, in deep water.
#include "vector.cuh"

constexpr float GRAVITY = 9.81f;          // m/s²
constexpr float SWELL_FREQUENCY = 0.62f;  // rad/s: a wave every ten seconds
constexpr float SWELL_ANGLE = 0.9f;       // rad from the wind

SHARED struct Wind {
  float speed;    // m/s
  float fetch;    // m
  float heading;  // rad, the way it blows
  float swell;    // m, significant height
};

RULE float power(float base, float exponent) { return exponential(exponent * logarithm(base)); }
RULE float bell(float x) { return exponential(-0.5f * x * x); }

RULE float peak_frequency(const Wind& wind) {
  return 22 * power(GRAVITY * GRAVITY / (wind.speed * wind.fetch), 1 / 3.0f);
}

// The JONSWAP spectrum: variance of height for each unit of angular frequency, in m²·s.
RULE float jonswap(const Wind& wind, float frequency) {
  const float level = 0.076f * power(wind.speed * wind.speed / (GRAVITY * wind.fetch), 0.22f);
  const float ratio = frequency / peak_frequency(wind);
  const float sharpening = power(3.3f, bell((ratio - 1) / (ratio < 1 ? 0.07f : 0.09f)));
  return level * GRAVITY * GRAVITY * power(frequency, -5) * exponential(-1.25f * power(ratio, -4)) * sharpening;
}

// A squared hyperbolic secant whose integral round the circle is 1. A larger `focus` makes longer crests.
RULE float spreading(float angle, float focus) {
  const float here = exponential(-2 * focus * fabsf(wrap_angle(angle))), behind = exponential(-TAU * focus);
  return 2 * focus * here / ((1 + here) * (1 + here)) * (1 + behind) / (1 - behind);
}

// Variance of height for each unit of area of wave vectors, in m⁴.
RULE float wave_density(const Wind& wind, float wavenumber, float heading) {
  const float frequency = sqrtf(GRAVITY * wavenumber), ratio = frequency / peak_frequency(wind);
  const float donelan = ratio < 0.95f ? 2.61f * power(ratio, 1.3f) : 2.28f * power(ratio, -1.3f);
  const float focus = greater(donelan, mix(1.25f, 0.7f, smoothstep(2, 4, ratio)));  // ripples run every way
  const float sea = jonswap(wind, frequency) * spreading(heading - wind.heading, focus);
  const float band = 0.09f;  // rad/s
  const float swell = wind.swell * wind.swell / 16 * bell((frequency - SWELL_FREQUENCY) / band) / (band * sqrtf(TAU)) *
                      spreading(heading - wind.heading - SWELL_ANGLE, 5);
  return (sea + swell) * frequency / (2 * wavenumber * wavenumber);  // dω/dk, and 1/k from polar coordinates
}
