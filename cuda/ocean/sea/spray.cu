// Spray that bows throw up and that the wind tears from breaking crests.
// Drops have no state: each one flies again and again, and where it is follows from the time alone.
#include "draw.cuh"
#include "ocean/fleet.cuh"
#include "ocean/sea/noise.cuh"
#include "ocean/sea/spectrum.cuh"
#include "ocean/sea/water.cuh"

constexpr int BOW_DROPS = 1536;  // the most for one ship; fewer as it looks smaller
constexpr int CREST_CELLS = 192;  // across the square of water in front of the eye, each with a drop of its own
constexpr float CREST_CELL = 1.6f;  // m

SHARED struct Spray {
  Lens lens;
  Water water;
  Bins strokes;
  vec3 colour;  // sRGB
  vec2 wind;    // m/s
  float seconds;
};

struct Flight {
  u32 bits;     // random, and new for each flight
  float share;  // of the flight that has passed
};

RULE Flight flight_of(const Spray& spray, int x, int y, float duration) {
  const float flights = spray.seconds / duration + ten_bits(lattice_bits(1, x, y), 0);
  return {lattice_bits(2, x, y, int(flights)), flights - floorf(flights)};
}

// A drop is drawn along the way it moves, as a camera would blur it.
RULE void draw_drop(const Spray& spray, vec3 place, vec3 velocity, float width, float opacity) {
  opacity *= smoothstep(10 * width, 30 * width, length(place - spray.lens.eye));  // or one would fill the picture
  if (opacity < 0.02f || !sees(spray.lens, place, width)) return;
  const u32 ink = pack_colour(spray.colour, opacity);
  append(spray.strokes, 0, Stroke{place, ink, place - velocity * 0.06f, ink, width, 0, 0, 1});
}

TEAM_KERNEL(128) spray_bows(i64 ship, const Fleet& fleet, const Spray& spray) {
  const ShipType type = type_of(fleet, ship);
  const vec2 middle = fleet.position[ship];
  const vec3 centre{middle.x, spray.water.level, middle.y};
  const float size = apparent_size(spray.lens, centre, type.length), speed = fleet.speed[ship];
  const float wanted = lesser(2.2f * (size - 40), float(BOW_DROPS));
  if (wanted <= 0 || speed < 1 || !sees(spray.lens, centre, type.length)) return;

  const vec2 ahead = direction(fleet.heading[ship]), starboard = right_of(ahead);
  const float bulk = sqrtf(type.length / 150), duration = 0.5f + 0.9f * bulk;
  FOR_TEAM(drop, int(wanted)) {
    const Flight flight = flight_of(spray, ship, drop, duration);
    // Where along the bow it starts, how hard it is thrown, and whether it is a drop (0) or a puff of mist (1).
    const float aft = ten_bits(flight.bits, 0), vigour = ten_bits(flight.bits, 1), mist = ten_bits(flight.bits, 2);
    const float side = drop & 1 ? 1 : -1, age = flight.share * duration, along = 0.01f + 0.2f * aft * aft;
    const vec2 source =
        middle + ahead * ((0.45f - along) * type.length) + starboard * (side * (0.02f + 2.3f * along) * type.beam);
    const vec2 thrown =
        starboard * (side * speed * (0.2f + 0.35f * vigour)) - ahead * (0.6f * speed) + spray.wind * 0.1f;
    const vec2 at = source + thrown * age;
    const float water = water_height(spray.water, at);
    const float plunge = 1 + 0.2f * clamp(water - spray.water.level, -2.0f, 4.0f);  // a bow in a crest throws more
    const float rise = saturate01(speed / 14) * plunge * (0.6f + 0.9f * vigour * vigour) * (1 - 0.5f * aft) * 0.5f *
                       GRAVITY * duration;
    const float height = age * (rise - 0.5f * GRAVITY * age);
    const float width = bulk * (0.22f + 3.0f * mist * mist * mist * mist) * (0.6f + flight.share);
    const float opacity = mix(0.9f, 0.12f, mist) * smoothstep(-0.8f, 0.3f, height) * smoothstep(1, 0.6f, flight.share);
    const vec3 velocity{thrown.x, rise - GRAVITY * age, thrown.y};
    draw_drop(spray, {at.x, water + height, at.y}, velocity, width,
              opacity * saturate01((wanted - drop) / 40) * saturate01(speed / 8));
  }
}

KERNEL spray_crests(i64 i, const Spray& spray) {
  constexpr float REACH = 0.5f * CREST_CELLS * CREST_CELL, DURATION = 1.3f;
  const vec3 centre = spray.lens.eye + spray.lens.forward * (0.8f * REACH);
  const int x = int(floorf(centre.x / CREST_CELL)) + int(i) % CREST_CELLS - CREST_CELLS / 2;
  const int y = int(floorf(centre.z / CREST_CELL)) + int(i) / CREST_CELLS - CREST_CELLS / 2;
  const Flight flight = flight_of(spray, x, y, DURATION);
  const vec2 rest = vec2{x + ten_bits(flight.bits, 0), y + ten_bits(flight.bits, 1)} * CREST_CELL;
  const float breaking = smoothstep(0.7f, 1, tile_sample(spray.water, 0, bent(rest)).w);
  if (breaking == 0) return;

  const float shore = shore_distance(spray.water.chart, rest), mist = ten_bits(flight.bits, 2), share = flight.share;
  const vec3 source = water_point(spray.water, rest, shore), wind{spray.wind.x, 0, spray.wind.y};
  const vec3 place = source + wind * (0.4f * DURATION * share) +
                     vec3{0, length(wind) * (0.1f + 0.2f * mist) * share * (1.2f - share), 0};
  const float near = smoothstep(REACH, 0.7f * REACH, length(source - centre)) * smoothstep(100, 260, shore);
  const float solid = 1 - mist,
              opacity = breaking * near * (0.22f + 2.2f * solid * solid * solid) * share * (1 - share);
  draw_drop(spray, place, wind * (1 + 3 * mist), (0.15f + 3.0f * mist * mist) * (0.5f + share), opacity);
}
