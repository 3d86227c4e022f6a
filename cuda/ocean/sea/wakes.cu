// Paints the wake map afresh for each frame, from the ships' trails.
// One wake may cover half the map and the next three texels, so the work is first cut into jobs of equal size.
#include "ocean/islands.cuh"
#include "ocean/sea/trails.cuh"
#include "ocean/sea/wake_shape.cuh"

constexpr int JOB_TEXELS = 256;

SHARED struct Job {
  int stretch;
  int first;  // texel of its rectangle
};

SHARED struct WakeWork {
  Stretch* stretches;  // (capacity)
  Job* jobs;           // (capacity)
  int* counts;         // (2) of stretches and of jobs. They may pass the capacity; what does not fit is not drawn
  int capacity;
};

// Finds the rectangle of the map that holds a stretch, and lists the jobs that paint it.
RULE void plan_stretch(const WakeMap& map, Stretch stretch, const WakeWork& work) {
  const float half_width = greater(wake_half_width(stretch.length, stretch.beam, stretch.front.astern),
                                   wake_half_width(stretch.length, stretch.beam, stretch.back.astern));
  float near = 1e30f, far = -1e30f, left = 1e30f, right = -1e30f;
  for (int corner = 0; corner < 4; ++corner) {
    const Station& station = corner & 2 ? stretch.back : stretch.front;
    const vec2 from_eye = station.place + right_of(station.heading) * (corner & 1 ? half_width : -half_width) - map.eye;
    const float ahead = dot(from_eye, map.forward), aside = cross(map.forward, from_eye);
    near = lesser(near, ahead), far = greater(far, ahead), left = lesser(left, aside), right = greater(right, aside);
  }
  near = greater(near, map.first), far = lesser(far, map.last);
  if (near >= far) return;
  const auto within = [](float texel, int size) { return int(clamp(texel, 0.0f, float(size))); };
  stretch.column = within(lesser(column_at(map, near, left), column_at(map, far, left)) - 1, map.width);
  stretch.columns = within(greater(column_at(map, near, right), column_at(map, far, right)) + 2, map.width) - stretch.column;
  stretch.row = within(row_at(map, near) - 1, map.height);
  stretch.rows = within(row_at(map, far) + 2, map.height) - stretch.row;

  const int jobs = (stretch.columns * stretch.rows + JOB_TEXELS - 1) / JOB_TEXELS;
  if (jobs == 0) return;
  const int index = atomic_add(work.counts, 1);
  if (index >= work.capacity) return;
  work.stretches[index] = stretch;
  const int first = atomic_add(work.counts + 1, jobs);
  for (int job = 0; job < jobs && first + job < work.capacity; ++job) work.jobs[first + job] = {index, job * JOB_TEXELS};
}

KERNEL plan_wakes(i64 ship, const WakeMap& map, const Fleet& fleet, Trails trails, i64 step, WakeWork work) {
  const ShipType type = type_of(fleet, ship);
  const int between = steps_between_marks(type);
  const float interval = between * trails.step_seconds, lifetime = (TRAIL_MARKS - 1) * interval;
  const float extent = lifetime * type.max_speed + 2 * type.length;
  const vec2 from_eye = fleet.position[ship] - map.eye;
  const float ahead = dot(from_eye, map.forward), depth = depth_at(map, greater(ahead, map.first));
  const float texels_long = (type.length + 20) * map.spread * map.width / depth;
  if (texels_long < 3 || ahead < map.first - extent || ahead > map.last + extent) return;
  if (fabsf(cross(map.forward, from_eye)) > (0.5f * depth + extent) / map.spread + extent) return;

  const float now = step % (1 << 18) * trails.step_seconds;  // kept small enough for a float
  const auto stern_of = [&](const Mark& mark, float age) {
    const vec2 heading = direction(mark.heading);
    const float pace = saturate01(mark.speed / type.max_speed * 1.5f), life = greater(1 - age / lifetime, 0.0f);
    const float vigour = pace * (2 - pace) * life * (1.5f - 0.5f * life) * smoothstep(3, 6, texels_long);
    return Station{mark.position - heading * (0.5f * type.length), heading, type.length, vigour, now - age};
  };
  const Station stern = stern_of({fleet.position[ship], fleet.heading[ship], fleet.speed[ship]}, 0);
  const float lead = 1.05f * type.length;
  const Station bow{stern.place + stern.heading * lead, stern.heading, type.length - lead, stern.vigour, now + lead / 11};
  Stretch stretch{bow, stern, type.length, type.beam};
  plan_stretch(map, stretch, work);

  const int stride = texels_long < 16 ? 4 : 1;
  for (int back = stride - 1; back < TRAIL_MARKS && ship < trails.count; back += stride) {
    stretch.front = stretch.back;
    stretch.back = stern_of(mark_of(trails, ship, type, step, back), step % between * trails.step_seconds + back * interval);
    stretch.back.astern = stretch.front.astern + length(stretch.back.place - stretch.front.place);
    if (stretch.front.vigour + stretch.back.vigour > 0.01f) plan_stretch(map, stretch, work);
  }
}

// Only the device knows how many jobs there are, so a fixed number of teams take turns at them.
TEAM_KERNEL(JOB_TEXELS) paint_wakes(i64 team, int teams, const WakeMap& map, WakeWork work, i64* sums) {
  for (int index = team; index < lesser(work.counts[1], work.capacity); index += teams) {
    const Job job = work.jobs[index];
    const Stretch stretch = work.stretches[job.stretch];
    FOR_TEAM(k, lesser(JOB_TEXELS, stretch.columns * stretch.rows - job.first)) {
      const int column = stretch.column + (job.first + k) % stretch.columns, row = stretch.row + (job.first + k) / stretch.columns;
      if (const i64 stir = pack(stir_at(map, stretch, texel_at(map, column, row)))) atomic_add(sums + row * map.width + column, stir);
    }
  }
}

// Breakers that roll in along the lines of equal distance from the shore, each with a steep front and a trail of foam.
RULE float surf(const Chart& chart, const Texel& texel, float seconds, float strength) {
  const Island island = island_at(chart, texel.place);
  const float zone = 22 + 55 * strength;
  if (length(texel.place - island.centre) > island.radius + zone) return 0;
  const float shore = shore_distance(island, texel.place), blur = texel.wide + 0.5f * texel.deep;
  if (shore > zone || shore < -8 - blur) return 0;
  const float ragged = smooth_noise(9, texel.place * (1 / 70.0f)), spacing = 24;
  const float turns = shore / spacing + seconds / 8 + 0.7f * ragged, since = turns - floorf(turns);
  const float breaker = mix(smoothstep(0, 0.08f, since) * exponential(-3.6f * since), 0.24f, smoothstep(2, 12, blur));
  const float swash = 0.75f * hump(greater(shore, 0.0f), 5 + 6 * strength + 3 * sine(TAU * turns), 0.5f * blur);
  return swash + breaker * (1.15f + 0.6f * ragged) * smoothstep(zone, 0.35f * zone, shore);
}

// Adds the surf, writes the texture, and leaves the sums at zero for the next frame. Slopes are stored about 128.
KERNEL finish_wakes(i64 i, const WakeMap& map, Chart chart, float seconds, float surf_strength, i64* sums, u32* texels) {
  const int column = int(i) % map.width, row = int(i) / map.width;
  const Stir stir = unpack(sums[i]);
  sums[i] = 0;
  const float froth = stir.froth + surf(chart, texel_at(map, column, row), seconds, surf_strength);
  const bool border = column == 0 || row == 0 || column == map.width - 1 || row == map.height - 1;  // stands for all beyond
  const auto byte = [&](float value, float zero) { return u32(clamp((border ? 0 : value * 255) + zero + 0.5f, 0.0f, 255.0f)); };
  texels[i] = byte(froth, 0) | byte(stir.slope.x, 128) << 8 | byte(stir.slope.y, 128) << 16 | byte(stir.bubbles, 0) << 24;
}
