// The city's step: `walk`, the grid's scan, then `settle`. Before every fourth: `mark`, `fly` and `decide`.
//
// `people` is in cell order. `moved` is the same people in the same slots after they have acted, and `settle` sorts it
// back into `people`.
#include "city/deciding.cuh"
#include "city/walking.cuh"

constexpr int BATCH = 128;          // people that one team moves
constexpr int CENSUS_SHARE = 4096;  // people that one team counts

enum Purpose : u64 { FOR_DECIDING = 0, FOR_ENLISTING = 1, FOR_FLYING = 2 };  // keeps their random numbers apart

RULE u64 luck_of(const Rules& rules, Purpose purpose, u64 id, u64 step) {
  return random_bits(rules.seed, id, 3 * step + purpose);
}

// Moves a batch of people. A GPU thread holds one of them, in registers. A CPU thread holds them all, and takes them
// through each stage together, so that their loads overlap and the arithmetic is vectorised.
// `persons` is `moved.persons` just after a decision, and otherwise `people.persons`.
TEAM_KERNEL(BATCH) walk(i64 batch, int count, const Rules& rules, const Ground& ground, const Grid& grid,
                        const vec2* places, const Person* persons, Blow* blows, const People& moved) {
  constexpr int HELD = ON_GPU ? 1 : BATCH;
  const i64 first = batch * BATCH + team_rank();
  if (first >= count) return;
  const int held = ON_GPU ? 1 : lesser<i64>(HELD, count - first);
  Person person[HELD];
  Wall wall[HELD];
  vec2 place[HELD], push[HELD];
  int flow[HELD];
  float course[HELD], east[HELD], south[HELD], crowding[HELD], speed[HELD];

  // Read the people, and the map under their feet. Those with no route all read the same, cached, texel.
  for (int k = 0; k < held; ++k) {
    person[k] = persons[first + k], place[k] = places[first + k];
    if (blows && blows[first + k]) take_blow(person[k], blows[first + k]);
    flow[k] = flow_index(ground, person[k].goal, place[k]) * follows_route(person[k].role);
  }
  for (int k = 0; k < held; ++k) flow[k] = ground.flows[flow[k]];
  for (int k = 0; k < held; ++k) wall[k] = wall_near(ground, place[k]);

  // Choose a way.
  for (int k = 0; k < held; ++k) {
    flow[k] = follows_route(person[k].role) ? flow[k] : THERE;
    person[k].aim = flow[k] < THERE && !person[k].alarm ? flow[k] : person[k].aim;
    course[k] = course_of(flow[k], person[k].aim, person[k].id, wall[k].distance);
    speed[k] = free_speed(rules, person[k]);
  }
  SIMD for (int k = 0; k < held; ++k) east[k] = cosine(course[k]), south[k] = sine(course[k]);

  // Mind the walls and the neighbours.
  for (int k = 0; k < held; ++k) {
    vec2 way{east[k], south[k]};
    mind_wall(way, person[k], flow[k], wall[k]);
    const Company company = person[k].role == DEAD ? Company{} : company_at(grid, places, place[k], way, person[k].id);
    east[k] = way.x, south[k] = way.y, push[k] = company.push;
    crowding[k] = care_of(person[k]) * company.density / open_share(wall[k].distance);
  }
  SIMD for (int k = 0; k < held; ++k) speed[k] *= pace_at(crowding[k]);

  // Move, and sign up for the next sort.
  for (int k = 0; k < held; ++k) {
    const vec2 wanted = wanted_velocity({east[k], south[k]}, speed[k], push[k], care_of(person[k]));
    person[k].velocity = person[k].role == DEAD ? vec2{0, 0} : mix(person[k].velocity, wanted, 0.5f);
    place[k] = slide(ground, place[k], wall[k].distance, person[k].velocity);
    moved.places[first + k] = place[k], moved.persons[first + k] = person[k];
  }
  for (int k = 0; k < held; ++k) enrol(grid, first + k, cell_for(grid, first + k, place[k], person[k].role));
}

KERNEL settle(i64 slot, const Grid& grid, const People& moved, const People& people) {
  const Person person = moved.persons[slot];
  const vec2 place = moved.places[slot];
  const int sorted = slot_of(grid, slot, cell_for(grid, slot, place, person.role));
  people.places[sorted] = place, people.persons[sorted] = person;
}

// Readies people for `settle` without moving them, after some have been added.
KERNEL stand_still(i64 slot, const Grid& grid, const People& people, const People& moved) {
  moved.places[slot] = people.places[slot], moved.persons[slot] = people.persons[slot];
  enrol(grid, slot, cell_for(grid, slot, people.places[slot], people.persons[slot].role));
}

KERNEL mark(i64 slot, const Senses& senses, const Grid& grid, const People& people) {
  const Person person = people.persons[slot];
  const Kind kind = kind_of(person.role);
  if (kind != KINDS) leave_mark(senses, grid, people.places[slot], kind);
  if (kind == ZOMBIES) report_sighting(senses, grid, people.places[slot], person.id);
}

// One team flies all the saucers, one after another.
TEAM_KERNEL(512) fly(i64 only, const Rules& rules, const Ground& ground, const Grid& grid, const Senses& senses,
                     const Sky& sky, const People& people, Blow* blows, i64 step) {
  TEAM_SHARED u64 in_range[MOST_SAUCERS];
  FOR_TEAM(k, MOST_SAUCERS) {
    in_range[k] = ~0ull;
    sky.saucers[k].place = sky.saucers[k].place + sky.saucers[k].velocity * DECISION_SECONDS;
  }
  team_sync();
  for (int k = 0; k < MOST_SAUCERS; ++k) {
    if (sky.saucers[k].mode == HUNTING) scan_for_citizens(in_range + k, senses, grid, sky.saucers[k].place);
  }
  team_sync();
  for (int k = 0; k < MOST_SAUCERS && team_rank() == 0; ++k) {
    Saucer& saucer = sky.saucers[k];
    if (saucer.mode == ABSENT) continue;
    if (length(saucer.waypoint - saucer.place) < 2 * SAUCER_SPACING) {
      saucer.waypoint = random_haunt(sky, ground, luck_of(rules, FOR_FLYING, saucer.serial, step + 1));
    }
    const float sight = saucer.mode == HUNTING ? rules.sight : 0;
    const Nearest close = nearest_of(CITIZENS, saucer.place, sight, senses, grid, people);
    steer(sky, k, pursue(saucer, in_range[k], close, blows, grid));
  }
}

KERNEL decide(i64 slot, const Rules& rules, const Ground& ground, const Grid& grid, const Senses& senses, const Sky& sky,
              const People& people, Person* decided, Blow* blows, u32* arrivals, i64 step) {
  Person person = people.persons[slot];
  if (person.role != DEAD) {
    const vec2 place = people.places[slot];
    const bool routed = person.role == TRAVELLER || person.role == MARCHING;
    Situation now{place, {0, place, NOBODY}, saucer_near(sky, place, DREAD),
                  routed && flow_at(ground, person.goal, place) == THERE, luck_of(rules, FOR_DECIDING, person.id, step)};
    if (person.role == ZOMBIE || zombies_about(senses, grid, place))
      now.seen = nearest_of(person.role == ZOMBIE ? CITIZENS : ZOMBIES, place, rules.sight, senses, grid, people);
    if (now.seen.slot != NOBODY && !in_view(ground, place, now.seen.place)) now.seen.slot = NOBODY;
    if (is_citizen(person.role)) decide_as_citizen(person, now, ground, sky, arrivals);
    else if (person.role == ZOMBIE) decide_as_zombie(person, now);
    else decide_as_soldier(person, now, sky, blows);
    if (person.role == PATROL && step % STEPS_PER_BROADCAST == 0) answer_radio(person, place, senses, grid, ground);
  }
  decided[slot] = person;
}

// Spreads `count` newcomers evenly over some spots, with ids from `first`. Of travellers, one in three wanders instead.
KERNEL enlist(i64 i, const Rules& rules, const Ground& ground, Spots spots, const People& people, int first,
              int count, Role role, int targets) {
  const u32 id = first + i;
  const u64 luck = luck_of(rules, FOR_ENLISTING, id, 0);
  const vec2 centre = centre_of(ground, spots.texels[(i * spots.count + random_below(luck, spots.count)) / count]);
  // Multiples of these two irrational numbers fill a square evenly, so those who share a texel do not overlap.
  const u32 turn = id + u32(rules.seed);
  const vec2 offset = in_metres(ground, unit_float(turn * 0xC13FA9A9u) - 0.5f, unit_float(turn * 0x91E10DA5u) - 0.5f);
  people.places[id] = centre + offset * (wall_near(ground, centre + offset).distance >= BODY_RADIUS ? 1.0f : 0.0f);
  const u64 more = scramble(luck);
  const int goal = role == TRAVELLER ? random_below(more, targets) : rules.army_goal;
  const bool wanders = role == TRAVELLER && random_below(more >> 32, 3) == 0;
  people.persons[id] = {{0, 0}, id, wanders ? WANDERER : role, u8(goal), u8(random_below(luck >> 32, BEARINGS)), 0};
}

KERNEL send_saucer(i64 only, const Rules& rules, const Ground& ground, const Sky& sky, int index, int serial) {
  const u64 luck = luck_of(rules, FOR_FLYING, serial, 0);
  const float along = unit_float(luck), side = luck & 1;
  const vec2 share = luck & 2 ? vec2{along, side} : vec2{side, along};
  const vec2 place = ground.corner + in_metres(ground, share.x * ground.columns, share.y * ground.rows);
  const vec2 waypoint = random_haunt(sky, ground, luck >> 32);
  const int charge = lesser(int(length(waypoint - place) / (SAUCER_SPEED * DECISION_SECONDS)) + 1, FIRST_CHARGE);
  sky.saucers[index] = {place, {0, 0}, waypoint, CRUISING, charge, 0, serial};
}

// Counts each role, and then those inside obstacles.
TEAM_KERNEL(256) census(i64 share, const Ground& ground, const People& people, int count, int* totals) {
  TEAM_SHARED int ours[ROLES + 1];
  FOR_TEAM(k, ROLES + 1) ours[k] = 0;
  team_sync();
  const i64 first = share * CENSUS_SHARE;
  FOR_TEAM(k, lesser<i64>(CENSUS_SHARE, count - first)) {
    team_add(ours + people.persons[first + k].role, 1);
    if (ground.clearance[texel_at(ground, people.places[first + k])] < 0) team_add(ours + ROLES, 1);
  }
  team_sync();
  FOR_TEAM(k, ROLES + 1) atomic_add(totals + k, ours[k]);
}
