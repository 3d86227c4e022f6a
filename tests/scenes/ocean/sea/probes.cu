// Lets the tests call the sea's rules.
#include "ocean/sea/relief.cuh"
#include "ocean/sea/water.cuh"

KERNEL water_heights(i64 i, const Water& water, const vec2* places, float* heights) { heights[i] = water_height(water, places[i]); }

KERNEL land_heights(i64 i, Chart chart, const vec2* places, float* heights) {
  heights[i] = land_height(island_at(chart, places[i]), places[i]);
}
