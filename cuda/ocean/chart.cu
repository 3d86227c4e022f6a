// Questions that Python asks about the sea: how far the shore is, where a ship floats, and where traffic starts.
#include "ocean/traffic.cuh"

KERNEL measure_shore(i64 i, const Chart& chart, const vec2* places, float* metres) {
  metres[i] = shore_distance(chart, places[i]);
}

KERNEL measure_clearance(i64 i, const Chart& chart, const ShipType& type, const vec2* places, float* metres) {
  const vec2 place = places[i];
  metres[i] = length(within_sea(chart, type, place) - place) > 0 ? -1 : clearance(chart, type, place);
}

constexpr float SITE_SPACING = 420.0f;  // m; traffic starts one ship to a square of this size, so that none overlap

SHARED struct Site {
  vec2 place;
  float heading;
  float rank;  // the lowest are used first; negative for a site that cannot be used
  int type;
};

// `lottery` lists types, each as many times as it should be common. Nothing starts within `reserved` of the origin.
KERNEL propose_sites(i64 i, const Chart& chart, const ShipType* types, const u8* lottery, int tickets, int side,
                     float reserved, Site* sites) {
  const u64 first = random_bits(chart.seed, i, 1), second = random_bits(chart.seed, i, 2);
  const int kind = lottery[random_below(first, tickets)];
  const ShipType type = types[kind];
  const vec2 square = vec2{i % side - 0.5f * (side - 1), i / side - 0.5f * (side - 1)} * SITE_SPACING;
  const float play = greater(SITE_SPACING - type.length - BERTH, 0.0f);
  const vec2 place = square + vec2{unit_float(second) - 0.5f, unit_float(second >> 32) - 0.5f} * play;

  const Island island = island_at(chart, place);
  const bool offshore = island.radius == 0 || length(place - island.centre) > offing(island, type) + BERTH;
  const float distance = length(place);
  const float rank = distance * mix(0.4f, 1, random_unit(chart.seed, i, 3));  // a small fleet thins out with distance
  sites[i] = {place, (unit_float(first >> 32) - 0.5f) * TAU, offshore && distance > reserved ? rank : -1, kind};
}
