// Shots in flight, coloured by what becomes of them.
#include "tanks/effects.cuh"

RULE bool shot_in_view(const Moment& moment, int shooter) {
  const Shot shot = moment.shots[shooter];
  return shot.outcome != HELD && (in_view(moment, shooter) || (shot.victim != NOBODY && in_view(moment, shot.victim)));
}

// How far a ray from a place on the board goes before it is well clear of the board.
RULE float distance_off_board(const Moment& moment, vec3 from, vec3 way) {
  const auto along = [](float from, float way, float edge) {
    return (edge - (way < 0 ? -from : from)) / greater(fabsf(way), 1e-9f);
  };
  const float margin = 2.5f + 0.1f * length(moment.half_board);
  return lesser(along(from.x, way.x, moment.half_board.x + margin), along(from.z, way.z, moment.half_board.y + margin));
}

RULE void add_dashes(const Moment& moment, vec3 from, vec3 to, u32 colour, float points) {
  const int dashes = clamp(int(3 * length(to - from)), 2, 24);
  for (int dash = 0; dash < dashes; ++dash) {
    const vec3 start = mix(from, to, (dash + 0.6f) / dashes), end = mix(from, to, (dash + 1.0f) / dashes);
    append(moment.strokes, TRACERS, Stroke{start, colour, end, colour, 0, points, 0, 0});
  }
}

// A ring on the ground, which stays large enough to see from any distance.
RULE void add_ring(const Moment& moment, int tank, u32 colour, float radius, float opacity, float least_points = 0) {
  const Plot plot = moment.plots[tank];
  const float least = least_points / apparent_size(moment.lens, plot.spot, 1);
  add_sprite(moment, RING, plot.spot, greater(radius * plot.size, least * radius), light_of(colour) * 1.6f, opacity);
}

// Thousands of tracers would hide the field, so beyond MOST_TRACERS a fair sample is drawn, and more faintly.
RULE void show_tracer(const Moment& moment, int shooter) {
  const Shot shot = moment.shots[shooter];
  const float flown = saturate01((moment.progress - FIRING) / (IMPACT - FIRING));
  if (shot.outcome == HELD || flown == 0 || moment.progress >= 1) return;
  const bool following = moment.followed != NOBODY;
  const bool chosen = following && (shooter == moment.followed || shot.victim == moment.followed);
  const int crowd = moment.counters[SHOTS_IN_VIEW];
  if (!chosen && !(luck(shooter, 1) * crowd < MOST_TRACERS && shot_in_view(moment, shooter))) return;

  const Plot plot = moment.plots[shooter], aim = moment.plots[aim_in(moment, shooter, moment.round)];
  const vec3 way = normalise(aim.spot - plot.spot), muzzle = above(plot, GUN_HEIGHT) + way * (GUN_REACH * plot.size);
  const bool missed = shot.outcome == MISSED;
  const Plot victim = missed ? plot : moment.plots[shot.victim];
  const vec3 end = missed ? muzzle + way * distance_off_board(moment, muzzle, way)
                          : above(victim, 0.21f) - way * (0.2f * victim.size);
  const vec3 head = mix(muzzle, end, flown);

  const float emphasis = chosen ? 1 : following ? 0.17f : clamp(50.0f / crowd, 0.45f, 1.0f);
  const float opacity = emphasis * (1 - smoothstep(HOLD + 0.04f, 1, moment.progress));
  const float points = (shooter == moment.followed ? 4 : crowd > 80 ? 1.3f : 2) * (missed ? 0.7f : 1);
  const u32 colour = moment.outcome_colours[shot.outcome];
  const u32 at_muzzle = faded(colour, opacity * (missed ? 0.7f : 0.4f));
  const u32 at_head = faded(colour, opacity * (missed ? 0.7f - 0.55f * flown : 1));
  // Paint keeps the legend's colour on any ground, and a little light around it makes it shine.
  append(moment.strokes, TRACERS, Stroke{muzzle, at_muzzle, head, at_head, 0, points, 0, 0});
  if (!missed && (chosen || crowd <= 80))
    append(moment.strokes, LIGHTS, Stroke{muzzle, faded(colour, 0), head, at_head, 0, 4 * points, 0.7f, 1});
  if (flown < 1) add_dot(moment, LIGHTS, head, faded(colour, emphasis), 5 * points, missed ? 3 : 9, 1);

  if (following && !chosen) return;
  if (shot.outcome == BLOCKED && flown == 1)
    add_dashes(moment, above(victim, 0.21f), above(aim, 0.21f), faded(colour, 0.85f * opacity), 0.7f * points);
  if (!chosen && crowd > MOST_TRACERS) return;
  if (shot.wreck != NOBODY && dot(head - moment.plots[shot.wreck].spot, way) > 0)
    add_ring(moment, shot.wreck, moment.outcome_colours[missed ? MISSED : PAST_WRECK], 0.56f,
             opacity * (missed ? 0.25f : 0.8f));
}
