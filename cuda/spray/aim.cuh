// Aiming a level nozzle at a place on the desk, from a table of test shots.
#include "spray/flight.cuh"

constexpr int SHOTS = 129;            // for each can, at even distances from 0 to LONGEST_SHOT
constexpr float LONGEST_SHOT = 1.5f;  // metres
constexpr float TOP_SPEED = 10.0f;    // m/s that a nozzle can give
constexpr int LONGEST_FLIGHT = 20000;  // steps; settings that could exceed it are refused

SHARED struct Shot {
  float speed;    // m/s through the air
  float seconds;  // in flight
};

RULE Shot shot_for(const Shot* shots, int can, float distance) {
  const float place = lesser(distance * ((SHOTS - 1) / LONGEST_SHOT), SHOTS - 1.001f);
  const int below = can * SHOTS + int(place);
  const float share = place - int(place);
  return {mix(shots[below].speed, shots[below + 1].speed, share),
          mix(shots[below].seconds, shots[below + 1].seconds, share)};
}

// The level velocity that lands `offset` away. Seen from the moving air there is no wind, but the target drifts.
RULE vec2 velocity_for(const Shot* shots, int can, vec2 offset, vec2 wind) {
  const vec2 guess = offset - wind * shot_for(shots, can, length(offset)).seconds;
  const vec2 drifted = offset - wind * shot_for(shots, can, length(guess)).seconds;
  return normalise(drifted) * shot_for(shots, can, length(drifted)).speed + wind;
}
