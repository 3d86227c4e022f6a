// How much room a ship needs. It counts as the circle that its hull sweeps, so turning on the spot is always safe.
#include "ocean/fleet.cuh"
#include "ocean/islands.cuh"

constexpr int SOUNDINGS = 16;   // round that circle
constexpr float COMFORT = 25.0f;  // m from the shallows; nobody asks for more

RULE float radius_of(const ShipType& type) { return 0.5f * type.length; }

// Larger ships draw more water, so they ground farther out. This also covers the gaps between soundings.
RULE float shallows_of(const ShipType& type) { return 3 + 0.12f * type.length; }

// How near a ship may come to an island's centre before its coast needs looking at.
RULE float offing(const Island& island, const ShipType& type) {
  return island.radius + radius_of(type) + shallows_of(type);
}

// Metres to spare between a ship at `place` and the shallows; negative if it would be aground.
// Past COMFORT it may be too low, which saves the soundings.
RULE float clearance(const Island& island, const ShipType& type, vec2 place) {
  if (island.radius == 0) return SHORE_REACH;
  const float outside = length(place - island.centre) - offing(island, type);
  if (outside > COMFORT) return outside;
  float least = shore_distance(island, place);
  for (int k = 0; k < SOUNDINGS; ++k)
    least = lesser(least, shore_distance(island, place + direction(k * (TAU / SOUNDINGS)) * radius_of(type)));
  return least - shallows_of(type);
}

RULE float clearance(const Chart& chart, const ShipType& type, vec2 place) {
  return clearance(island_at(chart, place), type, place);
}

// How far along x or z a ship's middle may go from the origin.
RULE float sea_limit(const Chart& chart, const ShipType& type) { return chart.half_width - radius_of(type); }

// The nearest place at which the whole ship is within the sea's edges.
RULE vec2 within_sea(const Chart& chart, const ShipType& type, vec2 place) {
  const float limit = sea_limit(chart, type);
  return {clamp(place.x, -limit, limit), clamp(place.y, -limit, limit)};
}

// `place`, or the first water beyond it, going out from the island's centre, where the ship can lie in comfort.
RULE vec2 anchorage(const Chart& chart, const ShipType& type, vec2 place) {
  constexpr float STRIDE = 10;  // m
  place = within_sea(chart, type, place);
  const Island island = island_at(chart, place);
  const vec2 outwards = direction(arctangent(place.y - island.centre.y, place.x - island.centre.x));
  while (clearance(island, type, place) < COMFORT) place = place + outwards * STRIDE;
  return place;
}
