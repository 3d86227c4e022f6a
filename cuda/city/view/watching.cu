// Finds the outbreak and the person clicked on, and traces the way that lies ahead of them.
#include "city/walking.cuh"
#include "draw.cuh"

constexpr int PATCHES = 64;       // each way across the map
constexpr int ROUTE_DOTS = 384;   // the most that mark a route
constexpr int HUNTER_WEIGHT = 8;  // a zombie that is chasing somebody counts for this many idle ones

SHARED struct Patch {
  i64 east, south;  // weighted sums of places, in whole metres so that the threads' order cannot matter
  i64 weight;
};

KERNEL gather_zombies(i64 slot, const People& people, const Ground& ground, Patch* patches) {
  const Person person = people.persons[slot];
  if (person.role != ZOMBIE) return;
  const vec2 place = people.places[slot], at = (place - ground.corner) * (ground.texels_per_metre * PATCHES);
  Patch& patch = patches[int(at.y) / ground.rows * PATCHES + int(at.x) / ground.columns];
  const i64 weight = person.alarm ? HUNTER_WEIGHT : 1;
  atomic_add(&patch.east, i64(rintf(place.x)) * weight);
  atomic_add(&patch.south, i64(rintf(place.y)) * weight);
  atomic_add(&patch.weight, weight);
}

// One thread walks down the flow field to a target, and leaves a dot every `spacing` metres.
KERNEL trace_route(i64 only, const Ground& ground, vec2 place, int target, float spacing, u32 colour, Bins strokes,
                   int bin) {
  constexpr int MOST_STRIDES = 1500;
  const float stride = 0.9f / ground.texels_per_metre;
  float walked = 0;
  for (int strides = 0, dots = 0; strides < MOST_STRIDES && dots < ROUTE_DOTS; ++strides) {
    const u8 flow = flow_at(ground, target, place);
    if (flow == THERE) return;
    const Wall wall = wall_near(ground, place);
    const vec2 way = flow == NO_WAY ? normalise(wall.away) : direction(angle_of(flow));
    const float leap = flow == NO_WAY ? 0.3f * stride : clamp(0.5f * wall.distance, stride, 4 * stride);
    for (walked += leap; walked >= spacing && dots < ROUTE_DOTS; ++dots) {
      walked -= spacing;
      const vec2 spot = place + way * (leap - walked);
      append(strokes, bin, Stroke{{spot.x, 0.1f, spot.y}, colour, {spot.x, 0.1f, spot.y}, colour, 0.2f, 4.0f, 0, 0});
    }
    place = place + way * leap;
    if (wall_near(ground, place).distance < -stride) return;
    const vec2 at = (place - ground.corner) * ground.texels_per_metre;
    if (at.x < 0 || at.y < 0 || at.x >= ground.columns || at.y >= ground.rows) return;
  }
}

// Lowers `found` to the squared distance and the id of the nearest person within `reach` whose role's bit is set.
KERNEL pick(i64 slot, const People& people, vec2 place, float reach, u32 roles, u64* found) {
  const vec2 offset = people.places[slot] - place;
  if (dot(offset, offset) > reach * reach || !(roles >> people.persons[slot].role & 1)) return;
  atomic_min(found, u64(bits_of(dot(offset, offset))) << 32 | people.persons[slot].id);
}

SHARED struct Whereabouts {
  Person person;
  vec2 place;
  bool has_target;
};

KERNEL look_up(i64 slot, const People& people, u32 id, Whereabouts* found) {
  const Person person = people.persons[slot];
  if (person.id == id) *found = {person, people.places[slot], follows_route(person.role)};
}
