// The ships that fill the sea: where they start, and where they decide to go.
#include "ocean/clearance.cuh"

constexpr float BERTH = 40.0f;  // m that a pilot likes to keep between its ship's circle and anything else

// Somewhere a few kilometres on, roughly ahead, and well off any coast.
RULE vec2 next_port(const Chart& chart, const ShipType& type, vec2 from, float heading, u64 bits) {
  const float limit = chart.half_width - 500;
  vec2 port = from + direction(heading + 2.4f * (unit_float(bits) - 0.5f)) * mix(2000, 4500, unit_float(bits >> 32));
  port = {port.x - 2 * (port.x - clamp(port.x, -limit, limit)), port.y - 2 * (port.y - clamp(port.y, -limit, limit))};
  const Island island = island_at(chart, port);
  const vec2 offset = port - island.centre;
  const float room = offing(island, type) + 3 * BERTH;
  return island.radius > 0 && length(offset) < room ? island.centre + normalise(offset) * room : port;
}
