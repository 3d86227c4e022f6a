// Decides what is drawn of the fleet: which ships, how finely, and the marks around them.
#include "ocean/buoyancy.cuh"
#include "ocean/orders.cuh"
#include "ocean/pose.cuh"

constexpr int LEVELS = 3;            // of detail; a type's meshes are bins type · LEVELS and onwards
constexpr float LEAST_DRAWN = 4.0f;  // points; a ship that looks shorter is only a marker
constexpr float MARKED = 15.0f;      // points; and below this it starts to get one
constexpr float LONGEST_UNMARKED = 130.0f;  // m; a longer ship gets its marker as if it were this long

// How a type of ship is drawn.
SHARED struct Look {
  vec3 low, high;  // m, the corners of its model's bounds
  vec3 colour;     // sRGB, of its marker
};

SHARED struct Picture {
  Lens lens;
  Water water;
  const Look* looks;  // one for each type
  Bins meshes, strokes;
  vec3 accent;    // sRGB, of the selection
  float detail;   // 1, or less to choose coarser meshes
  float seconds;  // simulated
  float sight;    // m; markers fade out by this distance
  float spacing;  // m from one ship to the next, on average
  bool few_selected;
};

RULE float clearness(const Picture& picture, float distance) {
  return smoothstep(picture.sight, 0.6f * picture.sight, distance);
}

RULE void draw_line(const Picture& picture, vec3 from, vec3 to, u32 colour, float points) {
  append(picture.strokes, 0, Stroke{from, colour, to, colour, 0, points, 0, 0});
}

// The axis-aligned box round the part of the posed model that is above water. `size` is the ship's, in points.
RULE void draw_bounds(const Picture& picture, const Look& look, const Instance& pose, float size) {
  const auto corner = [](int k, vec3 low, vec3 high) {
    return vec3{k & 1 ? high.x : low.x, k & 2 ? high.y : low.y, k & 4 ? high.z : low.z};
  };
  vec3 low = pose.position, high = pose.position;
  for (int k = 0; k < 8; ++k) {
    const vec3 p = pose.position + rotate(pose.rotation, corner(k, look.low, look.high));
    low = {lesser(low.x, p.x), low.y, lesser(low.z, p.z)};
    high = {greater(high.x, p.x), greater(high.y, p.y), greater(high.z, p.z)};
  }
  low.y += lesser(0.05f * (high.y - low.y), 1.5f);  // clear of the ripples
  const float margin = greater(MARKED / size - 1, 0.0f) * look.high.x;  // so that the box never shrinks out of sight
  low = low - vec3{margin, 0, margin}, high = high + vec3{margin, margin, margin};
  const bool bracketed = size > 40;
  const float bracket = 0.16f * (high.y - low.y);
  for (int k = 0; k < 8; ++k)
    for (int axis = 1; axis < 8; axis *= 2) {
      const vec3 from = corner(k, low, high), to = corner(k ^ axis, low, high);
      if (k & axis) draw_line(picture, from, to, pack_colour(picture.accent, bracketed ? 0.35f : 0.8f), 1);
      if (bracketed) draw_line(picture, from, from + normalise(to - from) * bracket, pack_colour(picture.accent), 1.7f);
    }
}

// A dot with a fading tail, which shows the heading of a ship too small to see.
RULE void draw_marker(const Picture& picture, vec3 place, float heading, vec3 colour, float opacity, float points) {
  const float point = 1 / apparent_size(picture.lens, place, 1);  // in metres
  const vec2 tail = direction(heading) * (-2.2f * points * point);
  const vec3 head = place + vec3{0, points * point + 2, 0};
  const u32 ink = pack_colour(colour, opacity), faded = pack_colour(colour, 0);
  append(picture.strokes, 0, Stroke{head, ink, head + vec3{tail.x, 0, tail.y}, faded, 0, points, 0, 0});
}

KERNEL show_ships(i64 ship, const Fleet& fleet, const Poses& poses, const Picture& picture) {
  const ShipType type = type_of(fleet, ship);
  const Look look = picture.looks[fleet.type[ship]];
  const vec3 place = poses.place[ship];
  if (!sees(picture.lens, place, 0.6f * type.length + 2 * look.high.y)) return;  // wide enough for its shadow
  const float size = apparent_size(picture.lens, place, type.length), distance = length(place - picture.lens.eye);
  const bool selected = fleet.selected[ship];

  Instance pose{poses.rotation[ship], place, pack_colour({1, 1, 1}), {1, 1, 1}, 0};
  if (size > MARKED) float_on_waves(picture.water, type, fleet.heading[ship], pose);
  if (size > LEAST_DRAWN) {
    const int level = size * picture.detail > 130 ? 0 : size * picture.detail > 40 ? 1 : 2;
    append(picture.meshes, fleet.type[ship] * LEVELS + level, pose);
  }
  if (selected && (picture.few_selected || size > MARKED)) draw_bounds(picture, look, pose, size);

  // A long grey hull is lost from afar too. Markers shrink and fade as they crowd, or they would hide the sea.
  const float hidden = smoothstep(MARKED, 0.5f * MARKED, size * lesser(LONGEST_UNMARKED / type.length, 1.0f));
  const float room = apparent_size(picture.lens, place, picture.spacing);
  const float faintness = selected && picture.few_selected ? 1 : clamp(room / 16, 0.12f, 1.0f);
  const float opacity = hidden * faintness * clearness(picture, distance), points = clamp(room / 22, 1.0f, 3.5f);
  const vec3 colour = selected ? picture.accent : look.colour;
  if (opacity > 0.02f) draw_marker(picture, place, fleet.heading[ship], colour, opacity, points + selected);
}

constexpr int DASHES = 40, RING = 32;  // strokes on the way to an order's goal, and round it
constexpr int LEAD = 16;               // from a hunted ship to where it will be met
constexpr int ORDER_STROKES = 120;
static_assert(ORDER_STROKES == DASHES + 2 * RING + LEAD, "Python reads only plain numbers");

// One stroke of one order of one of the ships `ids`: dashes that creep towards the goal, and a ring round it.
// The goal of an intercept is the meeting place, which a line joins to a second ring round the target.
KERNEL show_orders(i64 i, const Fleet& fleet, const Orders& orders, const int* ids, const Picture& picture) {
  const int ship = ids[i / (MOST_ORDERS * ORDER_STROKES)];
  const int slot = i / ORDER_STROKES % MOST_ORDERS, k = i % ORDER_STROKES;
  if (slot >= orders.pending[ship]) return;
  const Order* order = queue_of(orders, ship) + slot;
  const ShipType type = type_of(fleet, ship);
  const vec2 start = slot ? goal_of(fleet, order[-1]) : fleet.position[ship];
  const vec2 mark = goal_of(fleet, *order);
  const bool hunting = order->task == INTERCEPT;
  const vec2 goal = hunting ? meeting_place(start, type.max_speed, mark, velocity_of(fleet, order->target)) : mark;
  const auto point_at = [&](vec2 at) { return 1 / apparent_size(picture.lens, {at.x, picture.water.level, at.y}, 1); };
  const float radius = greater(0.12f * type.length, 7 * point_at(goal));

  vec2 from, to;
  const auto arc = [&](vec2 centre, float size) {
    from = centre + direction(k * (TAU / RING)) * size, to = centre + direction((k + 1) * (TAU / RING)) * size;
  };
  if (k < DASHES) {  // counted back from the goal, so that they stay put as the ship sails up the line
    const float whole = length(start - goal) - (slot ? 0 : 0.5f * type.length);
    float period = 16;
    while (period * (DASHES - 1) < whole) period *= 2;
    const float near = radius + (k - (picture.seconds - floorf(picture.seconds))) * period;
    if (near > whole || whole < radius) return;
    const vec2 back = normalise(start - goal);
    from = goal + back * greater(near, radius), to = goal + back * clamp(near + 0.6f * period, radius, whole);
  } else if (k < DASHES + RING) {
    arc(goal, radius);
  } else {
    if (!hunting) return;
    const float round_target = greater(0.6f * type_of(fleet, order->target).length, 7 * point_at(mark));
    const float stride = (length(goal - mark) - round_target - radius) / LEAD;
    const int step = k - DASHES - 2 * RING;
    const vec2 ahead = normalise(goal - mark);
    if (step < 0) arc(mark, round_target);
    else if (stride > 0) from = mark + ahead * (round_target + step * stride), to = from + ahead * stride;
    else return;
  }
  const auto afloat = [&](vec2 at) { return vec3{at.x, water_height(picture.water, at) + 1 + point_at(at), at.y}; };
  const vec3 red{1, 0.36f, 0.3f}, blue{0.45f, 0.85f, 1}, green{0.5f, 1, 0.6f};
  const vec3 colour = hunting ? red : order->task == FOLLOW ? blue : green;
  const vec3 first = afloat(from);
  const float opacity = (fleet.selected[ship] ? 0.85f : 0.25f) * clearness(picture, length(first - picture.lens.eye));
  draw_line(picture, first, afloat(to), pack_colour(colour, opacity), 1.8f);
}

constexpr int EDGE_DASHES = 400;

// One dash of the line round the sea, past which no ship sails.
KERNEL show_edge(i64 i, float half_width, const Picture& picture) {
  const vec2 outwards = direction(i % 4 * (PI / 2)), along = right_of(outwards);
  const float period = 8 * half_width / EDGE_DASHES;
  const vec2 from = outwards * half_width + along * (i / 4 * period - half_width), to = from + along * (0.5f * period);
  const float distance = length(vec3{from.x, picture.water.level, from.y} - picture.lens.eye);
  const float height = picture.water.level + 3 + 0.002f * distance, opacity = 0.5f * clearness(picture, distance);
  if (opacity > 0.02f)
    draw_line(picture, {from.x, height, from.y}, {to.x, height, to.y}, pack_colour({1, 1, 1}, opacity), 1.3f);
}
