// Decides how each person is drawn: as a figure, as a sprite, or as a dot that is added into a picture.
#include "city/people.cuh"
#include "city/view/pieces.cuh"
#include "splat.cuh"

constexpr float BODY_HEIGHT = 1.75f;  // m
constexpr int RANGES = 128;           // in the tally of distances
constexpr int RANGES_PER_DOUBLING = 8;

SHARED struct Costumes {
  u32 tints[ROLES];
  vec3 colours[ROLES];        // the same, linear
  float dot_sizes[ROLES];     // square points at 1 m; a dot shrinks with distance, but more slowly than a body would
  float largest_dots[ROLES];  // square points
};

// Counts one person in every `stride` by their distance, so that the levels of detail can be fitted to the bins.
KERNEL tally_distances(i64 sample, const People& people, int stride, const Lens& lens, int* tally) {
  const vec2 place = people.places[sample * stride];
  const vec3 chest{place.x, 1, place.y};
  if (!sees(lens, chest, BODY_HEIGHT)) return;
  const float doublings = logarithm(greater(length(chest - lens.eye), 1.0f)) * 1.442695f;
  atomic_add(tally + lesser(int(doublings * RANGES_PER_DOUBLING), RANGES - 1), 1);
}

// A level reaches to its `usual` distance, or to where the tally passes the `most` that it and the finer ones hold.
KERNEL choose_ranges(i64 level, const int* tally, vec3 most, vec3 usual, float* ranges) {
  constexpr float MEAN_STAGGER = 1.12f;  // by which show_people stretches distances
  float room = level == 0 ? most.x : level == 1 ? most.y : most.z;
  int range = 0;
  for (; range < RANGES && tally[range] <= room; ++range) room -= tally[range];
  const float doublings = (range < RANGES ? range + room / tally[range] : RANGES) / RANGES_PER_DOUBLING;
  const float farthest = level == 0 ? usual.x : level == 1 ? usual.y : usual.z;
  ranges[level] = lesser(farthest, MEAN_STAGGER * exponential(0.693147f * doublings));
}

RULE Piece posed(Person person, vec2 place, u32 tint, int step) {
  const float speed = length(person.velocity), size = fmaf(trait(person.id, 2), 0.07f, 1.0f);
  const bool aims = is_soldier(person.role) && person.alarm;
  const float heading = aims || speed < 0.2f ? angle_of(person.aim) : arctangent(person.velocity.y, person.velocity.x);
  if (person.role == DEAD) return {{place.x, 0.16f, place.y}, tint, angle_of(person.aim), size, PI / 2, 0.2f, 2.2f, 0};
  // The window shows a time-lapse, in which a true cadence would be a blur.
  const float swing = sine((step % 4096) * (TAU / 32) * (speed > 2 ? 2 : 1) + PI * trait(person.id, 3));
  const bool soldier = is_soldier(person.role), zombie = person.role == ZOMBIE, flees = person.role == FLEEING;
  const float reach = aims ? 1.5f : soldier ? 0.9f : zombie ? 1.45f : flees ? 2.7f : 0;
  const float lean = lesser(0.06f * speed, 0.2f), stride = swing * lesser(0.33f * speed, 0.58f);
  const float glow = flees ? 0.6f : zombie ? 0.4f : 0.22f;
  return {{place.x, 0, place.y}, soldier ? tint & 0xFFFFFF : tint, heading, size, lean, stride, reach, glow};
}

// A soldier's shot: a streak that flies out along the aim, again and again.
RULE Stroke tracer(Person person, vec2 place, int step) {
  const float flown = 1 + 2.2f * ((step + person.id) % 6);
  const vec2 way = direction(angle_of(person.aim)), tail = place + way * flown, head = tail + way * 3.5f;
  const u32 ember = pack_colour({1, 0.6f, 0.1f}, 0.1f), flash = pack_colour({1, 0.9f, 0.5f});
  return {{tail.x, 1.35f, tail.y}, ember, {head.x, 1.3f, head.y}, flash, 0.07f, 1.1f, 4.0f, 0};
}

// A dot of some square points. One that is too large for a cell spills into the four beside it.
RULE void spread_dot(const Splats& dots, const Lens& lens, vec3 place, vec3 colour, float area) {
  const float points_per_cell = 1 / (lens.scale * dots.cells_per_pixel.x);
  const float spill = area - 1.3f * points_per_cell * points_per_cell;
  splat(dots, lens, place, colour, area);
  if (spill <= 0) return;
  const float cell = dot(place - lens.eye, lens.forward) / (lens.focal_length * dots.cells_per_pixel.x);  // m
  for (int side = 0; side < 4; ++side) {
    splat(dots, lens, place + (side & 1 ? lens.right : lens.up) * (side & 2 ? cell : -cell), colour, 0.25f * spill);
  }
}

// `ranges` holds the distances out to which fine figures, plain figures and sprites are used.
KERNEL show_people(i64 slot, const People& people, const Lens& lens, const Costumes& costumes, const float* ranges, int step,
                   Bins pieces, Bins strokes, Splats dots) {
  const vec2 place = people.places[slot];
  const vec3 chest{place.x, 1, place.y};
  if (!sees(lens, chest, BODY_HEIGHT)) return;
  const Person person = people.persons[slot];
  const bool fires = is_soldier(person.role) && person.alarm && (step / 6 + person.id) % 2;
  if (fires) append(strokes, TRACERS, tracer(person, place, step));

  // Each person changes level at a slightly different distance, so no line shows between the levels.
  const float distance = length(chest - lens.eye);
  const float staggered = distance * fmaf(unit_float(person.id * 0x9E3779B1u), 0.3f, 1.0f);
  if (staggered < ranges[SPRITES]) {
    const int bin = (staggered >= ranges[FINE_FIGURES]) + (staggered >= ranges[PLAIN_FIGURES]);
    return append(pieces, bin, posed(person, place, costumes.tints[person.role], step));
  }
  const float points_per_metre = lens.focal_length / (lens.scale * distance);
  const float enlarged = lesser(costumes.dot_sizes[person.role] / distance, costumes.largest_dots[person.role]);
  const float area = greater(0.55f * points_per_metre * points_per_metre, enlarged);
  spread_dot(dots, lens, chest, costumes.colours[person.role], lesser(area, 6.0f));
}

// A tree is x, z, its crown's radius and a random number. It is a model while it is within so many radii of the eye.
KERNEL show_trees(i64 i, const vec4* trees, const Lens& lens, float modelled_within, Bins pieces) {
  const vec4 tree = trees[i];
  const vec3 foot{tree.x, 0, tree.y};
  if (length(foot - lens.eye) >= modelled_within * tree.z || !sees(lens, foot, 3 * tree.z)) return;
  append(pieces, NEAR_TREES, Piece{foot, pack_colour({tree.w, 0, 0}), 100 * tree.w, tree.z, 0, 0, 0, 0});
}
