// Fire, sparks and smoke. Each puff's place is worked out from its age, so none of them has any state.
#include "tanks/moment.cuh"

constexpr vec3 FLAME{1.0f, 0.36f, 0.045f};
constexpr vec3 ASH{0.004f, 0.003f, 0.003f};
constexpr vec3 SOOT{0.16f, 0.145f, 0.14f};

// A random direction above the horizon.
RULE vec3 scatter(int tank, int number) {
  const float rise = luck(tank, 100 + number);
  return flat(direction(TAU * luck(tank, 200 + number)) * sqrtf(1 - rise * rise)) + UPWARD * rise;
}

RULE void add_sparks(const Moment& moment, int tank, vec3 from, int first, int count, float reach, float life) {
  for (int number = first; number < first + count && life < 1; ++number) {
    const float distance = reach * moment.plots[tank].size * mix(0.5f, 1.2f, luck(tank, 300 + number));
    const vec3 way = scatter(tank, 20 + number) * distance;
    const auto at = [&](float t) { return from + way * (t * (2 - t)) - UPWARD * (0.35f * distance * t * t); };
    const u32 colour = pack_colour({1, 0.72f, 0.35f}, 1 - life);
    append(moment.strokes, LIGHTS, Stroke{at(0.72f * life), faded(colour, 0), at(life), colour, 0, 1.6f, 5, 0});
  }
}

// The share of its puffs that an effect can afford. Blending is slow, so a picture full of fires gets simpler ones.
RULE float richness(const Moment& moment) {
  const float picture = moment.lens.size.x * moment.lens.size.y / (moment.lens.scale * moment.lens.scale);
  return lesser(MOST_OVERDRAW * picture / greater(float(moment.counters[EFFECTS_AREA]), 1.0f), 1.0f);
}

// Firelight on the ground.
RULE void add_glow(const Moment& moment, vec3 under, float radius, vec3 colour, float strength) {
  add_sprite(moment, GLOW, {under.x, 0, under.z}, radius * sqrtf(richness(moment)), colour, strength);
}

// `life` runs from 0 to 1 in each of these, and `level` is the tank's level of detail.
RULE void add_muzzle_flash(const Moment& moment, int tank, vec3 way, float life, int level) {
  const Plot plot = moment.plots[tank];
  for (int puff = 0; puff < LEVELS - level; ++puff) {
    const vec3 at = above(plot, GUN_HEIGHT) + way * (plot.size * (GUN_REACH + 0.06f + (0.06f + 0.1f * life) * puff));
    add_sprite(moment, FIRE, at, plot.size * (0.14f - 0.025f * puff), FLAME * 6, 1 - life, luck(tank, puff));
  }
  if (level == COARSE) return;
  add_glow(moment, plot.spot + way * (0.7f * plot.size), 0.6f * plot.size, FLAME, 0.5f * (1 - life));
}

RULE void add_hit_flash(const Moment& moment, int tank, vec3 at, vec3 colour, float life, int level) {
  const float size = moment.plots[tank].size;
  const vec3 fire = mix(FLAME, colour, 0.6f) * 4.5f;
  add_sprite(moment, FIRE, at, size * (0.09f + 0.09f * life), fire, 1 - life * life, luck(tank, 7));
  if (level == COARSE) return;
  add_glow(moment, at, 0.5f * size, colour, 0.3f * (1 - life));
  add_sparks(moment, tank, at, int(moment.round % 8) * 9, level == FINE ? 9 : 4, 0.5f, life);
}

RULE void add_explosion(const Moment& moment, int tank, float life, int level) {
  const Plot plot = moment.plots[tank];
  const float swell = 1 - exponential(-16 * life), heat = (1 - life) * (1 - life) * (1 - life);
  const float puffs = 1 + (level == FINE ? 10 : level == MIDDLE ? 7 : 0) * richness(moment);
  for (int puff = 0; puff < puffs; ++puff) {
    const vec3 at = above(plot, 0.2f + 0.7f * life) + scatter(tank, puff) * (plot.size * 0.42f * swell * (puff > 0));
    const float radius = plot.size * swell * (puff ? 0.22f + 0.12f * luck(tank, puff) : 0.45f);
    const float seed = luck(tank, 40 + puff), share = saturate01(puffs - puff);
    add_sprite(moment, FIRE, at, radius, FLAME * (puff ? 1.05f : 2.2f), heat * share, seed + life);
    const vec3 higher = at + UPWARD * (0.15f * plot.size);
    if (puff % 3 == 1) add_sprite(moment, SMOKE, higher, radius * (1.3f + life), SOOT, (1 - life) * share, seed);
  }
  if (level == COARSE) return;
  add_glow(moment, plot.spot, 1.35f * plot.size, FLAME * 0.6f, heat);
  add_sparks(moment, tank, above(plot, 0.25f), 0, level == FINE ? 24 : 10, 1.7f, 2 * life);
}

// A wreck burns for some rounds, and then only smoulders. `age` is in rounds.
RULE void add_burning(const Moment& moment, int tank, float age, int level) {
  const Plot plot = moment.plots[tank];
  const float fresh = exponential(-0.2f * age), start = saturate01(2 * age);
  const float puffs = (level == FINE ? 6 : 4) * richness(moment);
  for (int puff = 0; puff < puffs; ++puff) {
    const float cycles = 0.22f * moment.seconds + 0.618f * puff + luck(tank, 3), life = cycles - floorf(cycles);
    const vec3 at = above(plot, 0.35f + 1.3f * life) + vec3{0.8f, 0, -0.3f} * (plot.size * life * life);
    const float opacity = start * mix(0.35f, 0.8f, fresh) * saturate01(lesser(8 * life, puffs - puff)) * (1 - life);
    add_sprite(moment, SMOKE, at, plot.size * (0.12f + 0.25f * life), SOOT, opacity, luck(tank, puff) + 0.3f * life);
  }
  const float flicker = 0.8f + 0.2f * sine(11 * moment.seconds + tank) * sine(4.3f * moment.seconds + 2 * tank);
  const float strength = start * mix(0.25f, 1, fresh) * flicker;
  add_sprite(moment, FIRE, above(plot, 0.19f + 0.06f * strength), plot.size * (0.07f + 0.09f * strength),
             FLAME * 2.2f, strength, luck(tank, 4) + 0.4f * moment.seconds);
  add_glow(moment, plot.spot, 0.6f * plot.size, FLAME, 0.25f * strength * fresh);
}
