// How a ship stands on a flat sea. Waves are added when it is drawn.
#include "ocean/fleet.cuh"

SHARED struct Poses {
  int count;
  vec4* rotation;  // (count) from the model, whose bow is +x, to the world
  vec3* place;     // (count) m, amidships on the waterline
  float* heel;     // (count) rad, to starboard
};
