// Decides what is drawn of the fleet: which ships, how finely, and the marks around them.
#include "ocean/buoyancy.cuh"
#include "ocean/orders.cuh"
#include "ocean/pose.cuh"

constexpr int LEVELS = 3;            // of detail; a type's meshes are bins type · LEVELS and onwards
constexpr float LEAST_DRAWN = 4.0f;  // points; a ship that looks shorter is only a marker
constexpr float MARKED = 15.0f;      // points; and below this it starts to get one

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

  const float opacity = smoothstep(MARKED, 0.5f * MARKED, size) * clearness(picture, distance);
  const float points = clamp(25000 / distance, 1.3f, 3.5f);
  const vec3 colour = selected ? picture.accent : look.colour;
  if (opacity > 0.02f) draw_marker(picture, place, fleet.heading[ship], colour, opacity, points + selected);
}

constexpr int DASHES = 40, RING = 32;  // strokes on the way to an order's goal, and round it
constexpr int ORDER_STROKES = 72;
static_assert(ORDER_STROKES == DASHES + RING, "Python reads only plain numbers");

// One stroke of one order of one of the ships `ids`: dashes that creep towards the goal, and a ring round it.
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
  const float point = 1 / apparent_size(picture.lens, {mark.x, picture.water.level, mark.y}, 1);
  const float radius = greater(hunting ? 0.6f * type_of(fleet, order->target).length : 0.12f * type.length, 7 * point);

  vec2 from, to;
  if (k < DASHES) {  // counted back from the goal, so that they stay put as the ship sails up the line
    const float whole = length(start - goal) - (slot ? 0 : 0.5f * type.length);
    float period = 16;
    while (period * (DASHES - 1) < whole) period *= 2;
    const float near = radius + (k - (picture.seconds - floorf(picture.seconds))) * period;
    if (near > whole || whole < radius) return;
    const vec2 back = normalise(start - goal);
    from = goal + back * greater(near, radius), to = goal + back * clamp(near + 0.6f * period, radius, whole);
  } else {
    from = mark + direction(k * (TAU / RING)) * radius, to = mark + direction((k + 1) * (TAU / RING)) * radius;
  }
  const auto afloat = [&](vec2 at) { return vec3{at.x, water_height(picture.water, at) + 1 + point, at.y}; };
  const vec3 red{1, 0.36f, 0.3f}, blue{0.45f, 0.85f, 1}, green{0.5f, 1, 0.6f};
  const vec3 colour = hunting ? red : order->task == FOLLOW ? blue : green;
  const vec3 first = afloat(from);
  const float opacity = (fleet.selected[ship] ? 0.85f : 0.25f) * clearness(picture, length(first - picture.lens.eye));
  draw_line(picture, first, afloat(to), pack_colour(colour, opacity), 1.8f);
}

constexpr int EDGE_DASHES = 400;

// One dash of the line round the sea, past which no ship sails.
KERNEL show_edge(i64 i, float half_width, const Picture& picture) {
  const vec2 outwards = direction(i % 4 * (PI / 2)), along{-outwards.y, outwards.x};
  const float period = 8 * half_width / EDGE_DASHES;
  const vec2 from = outwards * half_width + along * (i / 4 * period - half_width), to = from + along * (0.5f * period);
  const float distance = length(vec3{from.x, picture.water.level, from.y} - picture.lens.eye);
  const float height = picture.water.level + 3 + 0.002f * distance, opacity = 0.5f * clearness(picture, distance);
  if (opacity > 0.02f)
    draw_line(picture, {from.x, height, from.y}, {to.x, height, to.y}, pack_colour({1, 1, 1}, opacity), 1.3f);
}
