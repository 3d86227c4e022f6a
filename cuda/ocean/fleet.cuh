// The ships, as one array for each property. Row i of every array is the ship with id i.
// Places are (x, z) in metres. A heading h points along (cos h, sin h), so it grows as a ship turns to starboard.
#include "vector.cuh"

// What every ship of one type has in common.
SHARED struct ShipType {
  float length, beam;          // m
  float min_speed, max_speed;  // m/s
  float acceleration;          // m/s², speeding up and slowing down
  float turn_rate;             // rad/s
};

SHARED struct Fleet {
  int count;
  const ShipType* types;   // one for each type
  u8* type;                // (count) a row of `types`
  vec2* position;          // (count) m, amidships
  vec2* remainder;         // (count) m, what `position` has rounded away, to be added by the next step
  float* heading;          // (count) rad, -π to π
  float* speed;            // (count) m/s
  float* desired_heading;  // (count) rad
  float* desired_speed;    // (count) m/s
  u8* selected;            // (count) 1 or 0
};

RULE ShipType type_of(const Fleet& fleet, i64 ship) { return fleet.types[fleet.type[ship]]; }
RULE vec2 velocity_of(const Fleet& fleet, i64 ship) { return direction(fleet.heading[ship]) * fleet.speed[ship]; }

// Metres that a ship at `speed` needs in order to stop.
RULE float stopping_distance(const ShipType& type, float speed) { return 0.5f * speed * speed / type.acceleration; }
