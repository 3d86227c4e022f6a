// The light of one weather, as the kernels that paint the sky and the islands see it. Colours are linear.
#include "vector.cuh"

SHARED struct Daylight {
  vec3 towards_sun;
  vec3 sun, zenith, horizon, glow;
  float clouds;  // how much of the sky they cover, 0 to 1
};

// Light times the colour of what it falls on.
RULE vec3 operator*(vec3 a, vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
