// One step of one walker. The density ahead sets the pace, by Weidmann's curve, and those too close push.
#include "city/ground.cuh"

constexpr float ELBOW_ROOM = 0.75f;  // m between centres, inside which two people push each other apart
constexpr float SHOVE = 1.6f;        // m/s from somebody in the very same place
constexpr float SHYNESS = 0.05f;     // 1/s: a slight drift away from everybody near, which evens crowds out
constexpr float JAM_DENSITY = 5.4f;  // people/m²
constexpr float SHUFFLE = 0.1f;      // the share of their pace that people keep in any jam, so that none freezes
constexpr int CRUSH = 288;           // people in 3 × 3 squares (8/m²) past which they are not looked at one by one

// The CPU looks at this many neighbours at once, and may read that far past the last.
constexpr int PADDING = 16;
constexpr int LANES = ON_GPU ? 1 : PADDING;

constexpr float WEIGHTED_AREA = PI * SQUARE * SQUARE / 3;  // m²: the neighbours' weights, summed over the plane
constexpr float OWN_WEIGHT = 0.65f;                        // the walker stands for the gap that the others leave round it

struct Company {
  float density;  // people/m², counting those ahead for more
  vec2 push;      // m/s
};

// A product in 65536ths. Sums of whole numbers do not depend on the order of the neighbours, as sums of floats do.
// Adding 192 leaves the product in the float's lowest bits, which is quicker than a conversion.
RULE int fixed_product(float a, float b) { return int(bits_of(fmaf(a, b, 192.0f)) - bits_of(192.0f)); }

// 1/√x within 4%, from the float's bits. The hardware's own estimates differ from one processor to the next.
RULE float rough_inverse_root(float x) { return float_of(0x5F3759DFu - (bits_of(x) >> 1)); }

RULE Company company_of(const vec2* RESTRICT places, const Run (&runs)[3], vec2 place, vec2 way) {
  int weights[LANES] = {}, pushes_x[LANES] = {}, pushes_y[LANES] = {};
  const vec2 ahead = way * 0.7f;
  for (const Run run : runs) {
#if ON_GPU
#pragma unroll 8  // more loads in flight
#endif
    for (int first = run.first; first < run.end; first += LANES) {
      SIMD for (int lane = 0; lane < LANES; ++lane) {
        const float x = place.x - places[i64(first) + lane].x, y = place.y - places[i64(first) + lane].y;
        const float squared = first + lane < run.end ? fmaf(x, x, y * y) : SQUARE * SQUARE;
        const float nearness = greater(fmaf(squared, -1 / (SQUARE * SQUARE), 1.0f), 0.0f), weight = nearness * nearness;
        const float overlap = greater(rough_inverse_root(squared + 1e-4f) - 1 / ELBOW_ROOM, 0.0f);
        const float push = fmaf(overlap, SHOVE, weight * SHYNESS);
        weights[lane] += fixed_product(weight, fmaf(-x, ahead.x, fmaf(-y, ahead.y, 1.0f)));
        pushes_x[lane] += fixed_product(x, push);
        pushes_y[lane] += fixed_product(y, push);
      }
    }
  }
  int weight = 0, push_x = 0, push_y = 0;
  for (int lane = 0; lane < LANES; ++lane) weight += weights[lane], push_x += pushes_x[lane], push_y += pushes_y[lane];
  const float people = fmaf(weight, 1.0f / 65536, OWN_WEIGHT - 1);
  return {people * (1 / WEIGHTED_AREA), vec2{float(push_x), float(push_y)} * (1.0f / 65536)};
}

// In a crush, people are pushed from fuller squares toward emptier ones, which costs the same however many they are.
RULE Company company_in_crush(const Grid& grid, Square square, int count) {
  const auto people_at = [&](int east, int south) {
    const Run run = run_across(grid, {clamp(square.column + east, 0, grid.columns - 1), square.row + south}, 0);
    return float(run.end - run.first);
  };
  const vec2 emptier{people_at(-1, 0) - people_at(1, 0), people_at(0, -1) - people_at(0, 1)};
  return {count * (1 / (9 * SQUARE * SQUARE)), emptier * (4.0f / count)};
}

RULE Company company_at(const Grid& grid, const vec2* places, vec2 place, vec2 way, u32 id) {
  const Square square = square_at(grid, place);
  Run runs[3];
  int count = 0;
  for (int k = 0; k < 3; ++k) {
    runs[k] = run_across(grid, {square.column, square.row + k - 1}, 1);
    count += runs[k].end - runs[k].first;
  }
  if (count == 1) return {OWN_WEIGHT / WEIGHTED_AREA, {0, 0}};  // alone
  if (count <= CRUSH) return company_of(places, runs, place, way);
  Company company = company_in_crush(grid, square, count);
  company.push = company.push + vec2{trait(id, 2), trait(id, 3)};  // or a whole square would move as one
  return company;
}

// The share of the free speed that is left at a density (Weidmann, 1993).
RULE float pace_at(float density) {
  return greater(1 - exponential(-1.913f * (1 / greater(density, 0.1f) - 1 / JAM_DENSITY)), SHUFFLE);
}

// Beside a wall, part of the neighbourhood can hold nobody. This is the part that can.
RULE float open_share(float clearance) {
  const float closeness = greater(fmaf(clearance, -1 / 1.7f, 1.0f), 0.0f);
  return fmaf(closeness * closeness, -0.5f, 1.0f);
}

RULE float free_speed(const Rules& rules, Person person) {
  const int mood = person.alarm ? ROLES : 0;  // where the speeds of the alarmed, or of the calm, start
  return rules.speeds[mood + person.role] * fmaf(trait(person.id, 0), 0.1f, 1.0f);
}

RULE float care_of(Person person) { return person.role == FLEEING ? 0.6f : 1.0f; }  // for bumping into others

RULE bool follows_route(Role role) { return (1 << TRAVELLER | 1 << MARCHING | 1 << GUARD) >> role & 1; }

// The angle at which a person sets out this step. On a route, everybody leans to one side where there is room, which
// turns a single file into a stream.
RULE float course_of(int flow, int aim, u32 id, float clearance) {
  const float lean = 0.45f * trait(id, 1) * saturate01(fmaf(clearance, 0.1f, -0.2f));
  return flow == THERE ? angle_of(aim) : angle_of(flow) + lean;
}

// Against a wall, those on a route step back onto it and the others rebound.
RULE void mind_wall(vec2& way, Person& person, u8 flow, Wall wall) {
  if (flow == NO_WAY) way = normalise(wall.away);
  if (wall.distance > 3 * BODY_RADIUS || flow != THERE || dot(way, wall.away) >= 0) return;
  const vec2 normal = normalise(wall.away);
  way = normalise(way + normal * (0.2f - 1.3f * dot(way, normal)));
  person.aim = bearing_of(way);
}

// The velocity that a person would like. `care` is how much they mind being pushed.
RULE vec2 wanted_velocity(vec2 way, float speed, vec2 push, float care) {
  constexpr float HARDEST = 2.0f;  // m/s
  push = push * (dot(push, push) > HARDEST * HARDEST ? care * HARDEST / length(push) : care);
  const vec2 sidestep = right_of(way) * (0.5f * greater(-dot(push, way), 0.0f));  // to the right of those met
  return way * speed + push + sidestep;
}
