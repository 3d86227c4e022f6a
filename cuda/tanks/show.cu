// Chooses and places everything that is drawn of a battle, one thread to a tank.
#include "tanks/tracers.cuh"

RULE float hull_heading(int tank) { return TAU * luck(tank, 0); }

// Where a turret points in a round. When nobody fires, it stays where it was.
RULE float turret_heading(const Moment& moment, int tank, i64 round) {
  round -= round % moment.tanks == 0;
  if (round <= 0) return hull_heading(tank);
  const vec3 way = moment.plots[aim_in(moment, tank, round)].spot - moment.plots[tank].spot;
  return arctangent(way.z, way.x);
}

RULE void add_part(const Moment& moment, int bin, const Plot& plot, vec4 turn, vec3 at, u32 tint, float glow) {
  const float scale = METRE * plot.size;
  append(moment.meshes, bin, Instance{turn, at, tint, {scale, scale, scale}, glow});
}

RULE u32 health_colour(float share) {
  const vec3 low{1, 0.25f, 0.2f}, half{1, 0.8f, 0.25f}, full{0.4f, 0.9f, 0.45f};
  return pack_colour(share < 0.5f ? mix(low, half, 2 * share) : mix(half, full, 2 * share - 1));
}

RULE float dot_points(float tank_points) { return clamp(0.7f * tank_points, 1.8f, 6.0f); }

// Dots add their light. Where there are enough of them to overlap, each is dimmer, so that their colours survive.
RULE float dot_glow(const Moment& moment, float tank_points) {
  return clamp(greater(tank_points * tank_points / 9, 15000.0f / moment.tanks), 0.1f, 0.9f);
}

// The part that was lost in this round is shown in white.
RULE void add_health_bar(const Moment& moment, const Plot& plot, float points, float share, float share_before) {
  const vec3 across = moment.lens.right * (plot.size * lesser(0.62f, 64 / points));
  const vec3 left = above(plot, BAR_HEIGHT) - across * 0.5f;
  const float thickness = clamp(0.07f * points, 1.8f, 5.0f);
  const auto add = [&](StrokeBin bin, float from, float to, u32 colour, float width) {
    append(moment.strokes, bin, Stroke{left + across * from, colour, left + across * to, colour, 0, width, 0, 0});
  };
  add(BAR_BACKS, 0, 1, 0xD0100C08, 1.45f * thickness);
  if (share_before > share) add(BARS, share, share_before, 0xFFFFFFFF, thickness);
  if (share > 0) add(BARS, 0, share, health_colour(share), thickness);
}

RULE void show_living(const Moment& moment, int tank, float points, int level) {
  const Plot plot = moment.plots[tank];
  const Shot shot = moment.shots[tank];
  const float progress = moment.progress, since_impact = (progress - IMPACT) / (1 - IMPACT);
  const float before = saturate01(float(moment.health[tank] + moment.struck[tank]) / moment.full_health);
  const float health = progress < IMPACT ? before : saturate01(float(moment.health[tank]) / moment.full_health);
  const float flash = moment.struck[tank] && progress >= IMPACT ? saturate01(1 - since_impact) : 0;
  if (level == DOT) {
    const float glow = dot_glow(moment, points) * (1 + 0.3f * flash);
    return add_dot(moment, DOTS, plot.spot, health_colour(health), dot_points(points), glow, 0);
  }

  const float from = turret_heading(moment, tank, moment.round - 1), to = turret_heading(moment, tank, moment.round);
  const float heading = from + wrap_angle(to - from) * smoothstep(0, FIRING, progress);
  const vec3 way = flat(direction(heading));
  const float since_firing = shot.outcome == HELD || progress < FIRING ? 1 : saturate01((progress - FIRING) / 0.2f);
  const float recoil = (1 - since_firing) * (1 - since_firing);
  const vec4 rocking = rotation(cross(way, UPWARD), 0.07f * recoil);
  const float glow = 0.5f * flash * flash * flash;
  add_part(moment, level, plot, compose(rocking, facing(hull_heading(tank))), plot.spot, plot.paint, glow);
  const vec3 kicked = plot.spot - way * (0.03f * recoil * plot.size);
  add_part(moment, LEVELS + level, plot, compose(rocking, facing(heading)), kicked, plot.paint, glow);
  if (since_firing < 1) add_muzzle_flash(moment, tank, way, since_firing, level);
  add_health_bar(moment, plot, points, health, progress < 1 ? before : health);
}

// The blast throws the turret off, which leaves the hull low enough for shots to pass over.
RULE void show_wreck(const Moment& moment, int tank, float points, int level, float age) {
  const Plot plot = moment.plots[tank];
  const float life = age / BLAST_ROUNDS;
  if (level == DOT) {
    const float across = dot_points(points);
    if (life > 0.3f) add_dot(moment, WRECK_DOTS, plot.spot, 0xC0060606, across, 0, 0);
    const u32 fire = pack_colour({1, 0.55f, 0.2f}, 1 - life);
    if (life < 1) add_dot(moment, DOTS, plot.spot, fire, 2.2f * across, 3 * dot_glow(moment, points), 1);
    return;
  }
  const float flight = saturate01(age / 0.8f), heading = turret_heading(moment, tank, moment.last_round[tank]);
  const vec3 aside = flat(direction(hull_heading(tank) + (luck(tank, 2) < 0.5f ? 1.4f : -1.4f)));
  const vec4 tumble = compose(rotation(cross(UPWARD, aside), (TAU + 0.3f) * flight), facing(heading));
  const float height = 0.2f + 2.8f * flight * (1 - flight) - 0.14f * flight;
  const vec3 middle = above(plot, height) + aside * (0.36f * plot.size * flight);
  const u32 charred = pack_colour(mix(vec3{0.75f, 0.7f, 0.68f}, vec3{0.8f, 0.58f, 0.46f}, luck(tank, 5)), 0.42f);
  const vec4 sagging = compose(facing(hull_heading(tank)), rotation({1, 0, 0}, 0.2f * luck(tank, 6) - 0.1f));
  add_part(moment, level, plot, sagging, above(plot, -0.02f), charred, 0);
  add_part(moment, LEVELS + level, plot, tumble, middle - rotate(tumble, UPWARD * (0.2f * plot.size)), charred, 0);
  if (level != COARSE || moment.tanks <= FEW_TANKS)
    add_sprite(moment, SCORCH, plot.spot, 0.66f * plot.size, ASH, 0.9f * saturate01(8 * age), luck(tank, 8));
  if (life < 1) add_explosion(moment, tank, life, level);
  if (level != COARSE) add_burning(moment, tank, age, level);
}

RULE int level_of(const Moment& moment, int tank) {
  const float points = moment.detail * apparent_size(moment.lens, moment.plots[tank].spot, moment.plots[tank].size);
  const float* least = LEAST_POINTS[moment.tanks > FEW_TANKS];
  return (points < least[FINE]) + (points < least[MIDDLE]) + (points < least[COARSE]);
}

RULE void show_impact(const Moment& moment, int shooter) {
  const Shot shot = moment.shots[shooter];
  const float life = (moment.progress - IMPACT) / (1 - IMPACT);
  if (shot.victim == NOBODY || life < 0 || life >= 1 || !in_view(moment, shot.victim)) return;
  const Plot victim = moment.plots[shot.victim];
  const vec3 at = above(victim, 0.21f) + normalise(moment.plots[shooter].spot - victim.spot) * (0.26f * victim.size);
  const int level = level_of(moment, shot.victim);
  const vec3 colour = light_of(moment.outcome_colours[shot.outcome]);
  if (level != DOT) add_hit_flash(moment, shot.victim, at, colour, life, level);
}

RULE void show_following(const Moment& moment, int tank) {
  const Shot shot = moment.shots[tank];
  add_ring(moment, tank, 0xFFFFFFFF, 0.7f, 1, 18);
  if (shot.outcome == HELD) return;
  add_ring(moment, aim_in(moment, tank, moment.round), 0xFFB0B0B0, 0.78f, 0.7f, 18);
  if (shot.victim != NOBODY) add_ring(moment, shot.victim, moment.outcome_colours[shot.outcome], 0.62f, 1, 18);
}

RULE void add_label(const Moment& moment, int tank, bool wreck) {
  const vec3 pixel = project(moment.lens, above(moment.plots[tank], wreck ? 0.3f : BAR_HEIGHT));
  if (pixel.z < moment.lens.nearest || !in_view(moment, tank, 0)) return;
  const vec2 seen{pixel.x / moment.lens.scale, (moment.lens.size.y - pixel.y) / moment.lens.scale};
  const int row = atomic_add(&moment.counters[LABELS], 1);
  if (row < MOST_LABELS) moment.labels[row] = {seen, tank, moment.struck[tank]};
}

// In rounds since the tank blew up; negative while it stands.
RULE float wreck_age(const Moment& moment, int tank) {
  return float(clamp<i64>(moment.round - moment.last_round[tank], -9, 99)) + moment.progress - BLAST;
}

// Counts what is in view, so that `show_tanks` can keep within its budgets.
KERNEL take_stock(i64 index, const Moment& moment) {
  const int tank = int(index);
  if (shot_in_view(moment, tank)) atomic_add(&moment.counters[SHOTS_IN_VIEW], 1);
  if (!in_view(moment, tank) || level_of(moment, tank) > MIDDLE) return;
  const float points = lesser(apparent_size(moment.lens, moment.plots[tank].spot, moment.plots[tank].size), 400.0f);
  const float age = wreck_age(moment, tank), squares = age < 0 ? 0.5f : age < BLAST_ROUNDS ? 9 : 2;  // of its own size
  atomic_add(&moment.counters[EFFECTS_AREA], int(squares * points * points));
}

KERNEL show_tanks(i64 index, const Moment& moment) {
  const int tank = int(index);
  show_tracer(moment, tank);
  show_impact(moment, tank);
  if (tank == moment.winner) add_ring(moment, tank, 0xFF57C8FF, 0.85f + 0.04f * sine(3 * moment.seconds), 1, 24);
  if (tank == moment.followed) show_following(moment, tank);
  if (!in_view(moment, tank, 2)) return;  // smoke and shadows reach that far
  const float points = apparent_size(moment.lens, moment.plots[tank].spot, moment.plots[tank].size);
  const float age = wreck_age(moment, tank);
  if (age < 0) show_living(moment, tank, points, level_of(moment, tank));
  else show_wreck(moment, tank, points, level_of(moment, tank), age);
  if (points >= LABEL_POINTS) add_label(moment, tank, age >= 0);
  else if (age < 0 && moment.beacons) add_ring(moment, tank, 0xFFA0FF90, 0.7f, 1, 20);
}
