// Keeps a ship out of the path of those that are steered by hand.
//
// Between two pilots, stopping is always safe, because the other stops too. A ship steered by hand sails on, so
// stopping in its path is the worst thing to do. Against those, the pilot plays each helm order forward in time.
#include "grid.cuh"
#include "ocean/orders.cuh"
#include "ocean/pilot.cuh"

constexpr int FORESEEN = 20;         // places along a track
constexpr float BOW_SECONDS = 4.0f;  // the water that a ship will cover in this time counts as part of it

struct Helm {
  float heading, speed;
};

// Whether a ship is under way with nobody to stop it.
RULE bool stands_on(const Fleet& fleet, const Orders& orders, int ship) {
  return !orders.pending[ship] && queue_of(orders, ship)->task == BY_HAND && fleet.speed[ship] > AT_REST;
}

// Where a ship will be at even intervals, turning and gathering way as its type does.
struct Track {
  float interval;  // s
  vec2 places[FORESEEN], bows[FORESEEN];
};

RULE Track foresee(const Pilot& pilot, Helm helm) {
  Track track{foresight(pilot.type) / FORESEEN};
  const float most_turn = pilot.type.turn_rate * track.interval, most_faster = pilot.type.acceleration * track.interval;
  vec2 place = pilot.place, bow = pilot.bow;
  Helm now{pilot.heading, pilot.speed};
  for (int k = 0; k < FORESEEN; ++k) {
    const Helm next{now.heading + clamp(wrap_angle(helm.heading - now.heading), -most_turn, most_turn),
                    clamp(helm.speed, now.speed - most_faster, now.speed + most_faster)};
    track.bows[k] = direction(next.heading);
    track.places[k] = place + (bow * now.speed + track.bows[k] * next.speed) * (0.5f * track.interval);
    now = next, place = track.places[k], bow = track.bows[k];
  }
  return track;
}

// 0 if the track keeps a berth between its hull and that of `other`, which holds its course.
// It grows with how deep, how long and how soon it does not.
RULE float intrusion(const Track& track, const ShipType& own, const Fleet& fleet, int other) {
  const ShipType type = type_of(fleet, other);
  const vec2 bow = direction(fleet.heading[other]), middle = fleet.position[other];
  const float speed = fleet.speed[other], reach = 0.8f * (own.beam + type.beam) + BERTH;  // decks overhang the beam
  const auto on_its_keel = [&](vec2 at) {
    return bow * clamp(dot(at, bow), -radius_of(type), radius_of(type) + BOW_SECONDS * speed);
  };
  float sum = 0;
  for (int k = 0; k < FORESEEN; ++k) {
    // Going from one keel to the nearest point of the other, and back, closes in on the gap between them.
    const vec2 offset = track.places[k] - middle - bow * (speed * track.interval * (k + 1));
    const float along = clamp(dot(on_its_keel(offset) - offset, track.bows[k]), -radius_of(own), radius_of(own));
    const vec2 nearest = offset + track.bows[k] * along;
    const float depth = greater(1 - length(nearest - on_its_keel(nearest)) / reach, 0.0f);
    sum += depth * depth * (2 - k * (1.0f / FORESEEN));
  }
  return sum;
}

// The worst intrusion that `helm` leads to, among the ships for which `matters(other, offset from it)` holds.
template <class Matters>
RULE float risk(const Pilot& pilot, Helm helm, const Fleet& fleet, const Grid& grid, const int* items, int ship,
                Matters matters) {
  const Track track = foresee(pilot, helm);
  float worst = 0;
  for_each_near(grid, pilot.place, [&](int slot) {
    const int other = items[slot];
    const vec2 offset = pilot.place - fleet.position[other];
    if (other != ship && dot(offset, offset) < LOOKOUT * LOOKOUT && matters(other, offset))
      worst = greater(worst, intrusion(track, pilot.type, fleet, other));
  });
  return worst;
}

// `planned`, unless a ship that stands on would run it down. Then the best of the fan's headings at rest, at half of
// `fastest` and at all of it.
RULE Helm evade(const Pilot& pilot, Helm planned, float fastest, const Fleet& fleet, const Orders& orders,
                const Grid& grid, const int* items, int ship) {
  const auto bears_down = [&](int other, vec2 offset) {  // from astern of a ship, it is enough to be able to stop
    return stands_on(fleet, orders, other) &&
           dot(offset, direction(fleet.heading[other])) > -radius_of(type_of(fleet, other));
  };
  const auto in_the_way = [&](int other, vec2 offset) {
    return stands_on(fleet, orders, other) ||
           length(offset) < radius_of(pilot.type) + radius_of(type_of(fleet, other)) + 4 * BERTH;
  };
  if (risk(pilot, planned, fleet, grid, items, ship, bears_down) == 0) return planned;

  constexpr float RISK_COST = 40, SPEED_COST = 0.5f;  // on the scale of `cost_of`
  Helm best = planned;
  float least = 1e9f;
  for (int tried = 0; tried < FAN; ++tried) {
    // From the middle outwards: once a safe helm is found, most of the rest cost more before any risk is added.
    const int k = FAN / 2 + (tried % 2 ? -(tried + 1) / 2 : tried / 2);
    for (float share = 1; share >= 0; share -= 0.5f) {
      const Helm helm{heading_of(pilot, k), share * fastest};
      float cost = cost_of(pilot, k) + SPEED_COST * fabsf(helm.speed - pilot.pace) / pilot.type.max_speed;
      if (cost < least) cost += RISK_COST * risk(pilot, helm, fleet, grid, items, ship, in_the_way);
      if (cost < least) least = cost, best = helm;
    }
  }
  return best;
}
