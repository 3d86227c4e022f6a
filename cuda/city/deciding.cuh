// What each role makes of what it sees. Everybody decides from the same old state, and changes only themselves.
#include "city/saucers.cuh"

constexpr float GRASP = 1.1f;          // m within which a zombie can catch
constexpr float CATCH_CHANCE = 0.35f;  // at each decision
constexpr float MAUL_CHANCE = 0.15f;   // the same for a soldier, who dies of it
constexpr float HIT_CHANCE = 0.3f;
constexpr float DREAD = 55.0f;  // m at which a saucer is fled from, and shot at
constexpr int PANIC = 24;       // decisions for which a citizen runs on after the last sight of a threat
constexpr float RUN_UP = 5.0f;       // m that one who flees wants clear ahead
constexpr float STANDSTILL = 0.02f;  // m/s
constexpr float HEMMED_IN = 0.3f;    // m/s
constexpr float NEXT_DOOR = 100.0f;  // m within which all sightings are as near as each other
constexpr int STEPS_PER_BROADCAST = 16;

struct Situation {
  vec2 place;
  Nearest seen;  // for a zombie the nearest citizen in view, and for the others the nearest zombie
  int saucer;    // the nearest one overhead, or -1
  bool at_goal;
  u64 luck;  // random bits
};

RULE bool is_caught(const Situation& now, float chance) {
  return now.seen.slot != NOBODY && now.seen.squared < GRASP * GRASP && unit_float(now.luck) < chance;
}

// One who is hemmed in keeps straight on, which is the quickest way out of a jam. One at a standstill tries another way.
RULE void wander(Person& person, const Situation& now) {
  const float squared = dot(person.velocity, person.velocity);
  if (squared < STANDSTILL * STANDSTILL) person.aim = turned(person.aim, 12);
  if (squared > HEMMED_IN * HEMMED_IN) person.aim = turned(person.aim, int(random_below(now.luck >> 32, 13)) - 6);
}

// Aims as nearly at `aim` as leaves `reach` metres clear. Each person always turns to the same side, which leads out of
// a corner, round a block, or along a bank to a bridge. With no way clear, the old aim stays.
RULE void aim_clear(Person& person, const Ground& ground, vec2 place, u8 aim, float reach) {
  const int turn = trait(person.id, 1) < 0 ? -15 : 15;
  for (int tries = 0; tries < 7; ++tries, aim = turned(aim, turn)) {
    if (!in_view(ground, place, place + direction(angle_of(aim)) * reach)) continue;
    person.aim = aim;
    return;
  }
}

RULE void decide_as_citizen(Person& person, const Situation& now, const Ground& ground, const Sky& sky, u32* arrivals) {
  if (is_caught(now, CATCH_CHANCE)) {
    person.role = ZOMBIE, person.alarm = 0;
  } else if (now.seen.slot != NOBODY || now.saucer >= 0) {
    const vec2 threat = now.seen.slot != NOBODY ? now.seen.place : sky.saucers[now.saucer].place;
    person.role = FLEEING, person.alarm = PANIC;
    const u8 away = bearing_of(now.place - threat);
    if (wall_near(ground, now.place).distance > RUN_UP) person.aim = away;
    else aim_clear(person, ground, now.place, away, RUN_UP);
  } else if (person.role == FLEEING && --person.alarm == 0) {
    person.role = WANDERER;  // the target is forgotten for good
  } else if (person.role == TRAVELLER && now.at_goal) {
    person.role = WANDERER;
    atomic_add(arrivals, 1u);
  }
  wander(person, now);
}

RULE void decide_as_zombie(Person& person, const Situation& now) {
  person.alarm = now.seen.slot != NOBODY;
  if (person.alarm) person.aim = bearing_of(now.seen.place - now.place);
  else wander(person, now);
}

// A patrol makes for one sighting. Each is reluctant to go to each district by a random amount of its own, so they
// share out the districts, the near ones most.
RULE void answer_radio(Person& person, vec2 place, const Senses& senses, const Grid& grid, const Ground& ground) {
  float least = 1e30f;
  vec2 chosen = place;
  for (u32 district = 0; district < DISTRICTS * DISTRICTS; ++district) {
    if (!senses.sightings[district]) continue;
    const vec2 there = place_of_sighting(grid, senses.sightings[district]);
    const float reluctance = unit_float((person.id + 1) * 0x9E3779B1u * (2 * district + 1));
    const float cost = (dot(there - place, there - place) + NEXT_DOOR * NEXT_DOOR) * reluctance;
    if (cost < least) least = cost, chosen = there;
  }
  if (least == 1e30f) return;
  aim_clear(person, ground, place, turned(bearing_of(chosen - place), int(12 * trait(person.id, 1))), 25.0f);
}

RULE void decide_as_soldier(Person& person, const Situation& now, const Sky& sky, Blow* blows) {
  const bool hits = unit_float(now.luck >> 32) < HIT_CHANCE;
  person.alarm = now.seen.slot != NOBODY || now.saucer >= 0;
  if (now.seen.slot != NOBODY) {
    person.aim = bearing_of(now.seen.place - now.place);
    if (hits && now.seen.slot != SOMEBODY) blows[now.seen.slot] = SHOT;
  } else if (now.saucer >= 0) {
    if (hits) atomic_add(&sky.saucers[now.saucer].hits, 1);
  } else {
    wander(person, now);
  }
  if (person.role == MARCHING && now.at_goal) {
    person.role = person.id % 4 ? PATROL : GUARD;
    person.aim = u8(random_below(now.luck, BEARINGS));
  }
  if (is_caught(now, MAUL_CHANCE)) person.role = DEAD, person.alarm = 0;
}
