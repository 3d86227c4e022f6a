// How a ship rides the waves that are drawn. This changes its pose only, never where it is on the chart.
#include "draw.cuh"
#include "ocean/fleet.cuh"
#include "ocean/sea/water.cuh"

// Lays a ship on the plane that best fits the water along both its sides, by least squares. A long hull spans many
// waves, which cancel, so the carrier hardly stirs in a sea that throws the speedboat about.
RULE void float_on_waves(const Water& water, const ShipType& type, float heading, Instance& pose) {
  const vec2 middle{pose.position.x, pose.position.z}, ahead = direction(heading), starboard = right_of(ahead);
  const float shore = shore_distance(water.chart, middle);
  const auto height_at = [&](vec2 place) {  // waves also move water sideways, but only a boat is short enough to tell
    return (type.length < 40 ? water_height(water, place) : water_point(water, place, shore).y) - water.level;
  };
  const int stations = 3 + int(type.length / 30);
  float heave = 0, moment = 0, inertia = 0, list = 0;
  for (int k = 0; k < stations; ++k) {
    const float x = ((k + 0.5f) / stations - 0.5f) * type.length;
    const float left = height_at(middle + ahead * x - starboard * (0.5f * type.beam));
    const float right = height_at(middle + ahead * x + starboard * (0.5f * type.beam));
    heave += 0.5f * (left + right), moment += 0.5f * (left + right) * x, inertia += x * x, list += left - right;
  }
  const float response = 1 / (1 + type.length * type.length / (300 * 300));  // a heavy hull is slow to follow
  const float pitch = response * arctangent(moment, inertia), roll = response * arctangent(list / stations, type.beam);
  pose.position.y += response * heave / stations;
  pose.rotation = compose(pose.rotation, compose(rotation({0, 0, 1}, pitch), rotation({1, 0, 0}, roll)));
}
