// Paints the wake map afresh for each frame, from the ships' trails.
// One wake may cover half the map and the next three texels, so the work is first cut into jobs of equal size.
#include "ocean/islands.cuh"
#include "ocean/sea/trails.cuh"
#include "ocean/sea/wake_shape.cuh"

constexpr int JOB_SIDE = 16;  // a job is a square of texels
constexpr int JOB_TEXELS = 256;

SHARED struct Job {
  int stretch;
  int column, row;  // its first texel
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
  stretch.columns =
      within(greater(column_at(map, near, right), column_at(map, far, right)) + 2, map.width) - stretch.column;
  stretch.row = within(row_at(map, near) - 1, map.height);
  stretch.rows = within(row_at(map, far) + 2, map.height) - stretch.row;

  const int across = (stretch.columns + JOB_SIDE - 1) / JOB_SIDE,
            jobs = across * ((stretch.rows + JOB_SIDE - 1) / JOB_SIDE);
  if (jobs == 0) return;
  const int index = atomic_add(work.counts, 1);
  if (index >= work.capacity) return;
  work.stretches[index] = stretch;
  const int first = atomic_add(work.counts + 1, jobs);
  for (int job = 0; job < jobs && first + job < work.capacity; ++job)
    work.jobs[first + job] = {index, stretch.column + job % across * JOB_SIDE, stretch.row + job / across * JOB_SIDE};
}

// Each of the team takes one stretch of the ship's wake: first the hull, and then from mark to mark.
TEAM_KERNEL(TRAIL_MARKS) plan_wakes(i64 ship, const WakeMap& map, const Fleet& fleet, Trails trails, i64 step,
                                    WakeWork work) {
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
  const Mark present{fleet.position[ship], fleet.heading[ship], fleet.speed[ship]};
  const int stride = texels_long < 16 ? 4 : 1, marks = ship < trails.count ? (TRAIL_MARKS - 1) / stride : 0;
  TEAM_SHARED Mark track[TRAIL_MARKS];
  FOR_TEAM(k, marks + 1) track[k] = k ? mark_of(trails, ship, type, step, k * stride - 1) : present;
  team_sync();
  const auto station = [&](int k) {
    Station here = stern_of(track[k], k ? step % between * trails.step_seconds + (k * stride - 1) * interval : 0);
    for (int leg = 0; leg < k; ++leg) here.astern += length(track[leg + 1].position - track[leg].position);
    return here;
  };
  FOR_TEAM(k, marks + 1) {
    const float lead = 1.05f * type.length;
    const Station back = station(k);
    const Station front =
        k ? station(k - 1)
          : Station{back.place + back.heading * lead, back.heading, type.length - lead, back.vigour, now + lead / 11};
    if (front.vigour + back.vigour > 0.01f) plan_stretch(map, {front, back, type.length, type.beam}, work);
  }
}

// Only the device knows how many jobs there are, so a fixed number of teams take turns at them.
// The first loop finds the many jobs that miss their stretch, and the second has no branch that would stop SIMD.
TEAM_KERNEL(JOB_TEXELS) paint_wakes(i64 team, int teams, const WakeMap& map, WakeWork work, i64* sums) {
  TEAM_SHARED Stir stirs[JOB_TEXELS];
  for (int index = team; index < lesser(work.counts[1], work.capacity); index += teams) {
    const Job job = work.jobs[index];
    const Stretch stretch = work.stretches[job.stretch];
    const int texels = JOB_SIDE * lesser(JOB_SIDE, stretch.row + stretch.rows - job.row);
    const auto texel = [&](int k) { return texel_at(map, job.column + k % JOB_SIDE, job.row + k / JOB_SIDE); };
    int touched = 0;
    FOR_TEAM(k, texels) touched += spot_in(map, stretch, texel(k)).inside;
    if (!team_any(touched)) continue;
    SIMD FOR_TEAM(k, texels) {
      const Stir stir = stir_at(stretch, spot_in(map, stretch, texel(k)));
      stirs[k].froth = stir.froth, stirs[k].slope.x = stir.slope.x, stirs[k].slope.y = stir.slope.y,
      stirs[k].bubbles = stir.bubbles;
    }
    FOR_TEAM(k, texels) {
      const int column = job.column + k % JOB_SIDE, row = job.row + k / JOB_SIDE;
      if (const i64 stir = pack(stirs[k]); stir && column < map.width)
        atomic_add(sums + row * map.width + column, stir);
    }
  }
}

// Breakers that roll in along the lines of equal distance from the shore, each with a steep front and a trail of foam.
RULE float surf(float shore, const Texel& texel, float seconds, float strength, float zone) {
  const float blur = texel.wide + 0.5f * texel.deep;
  if (shore > zone || shore < -8 - blur) return 0;
  const float ragged = smooth_noise(9, texel.place * (1 / 70.0f)), spacing = 24;
  const float turns = shore / spacing + seconds / 8 + 0.7f * ragged, since = turns - floorf(turns);
  const float breaker = mix(smoothstep(0, 0.08f, since) * exponential(-3.6f * since), 0.24f, smoothstep(2, 12, blur));
  const float swash = 0.75f * hump(greater(shore, 0.0f), 5 + 6 * strength + 3 * sine(TAU * turns), 0.5f * blur);
  return swash + breaker * (1.15f + 0.6f * ragged) * smoothstep(zone, 0.35f * zone, shore);
}

// One run of JOB_SIDE texels along a row. Most runs are nowhere near a shore.
KERNEL paint_surf(i64 run, const WakeMap& map, Chart chart, float seconds, float strength, i64* sums) {
  const int first = int(run) * JOB_SIDE, column = first % map.width, row = first / map.width;
  const float zone = 22 + 55 * strength;  // m from the shore
  const Texel middle = texel_at(map, column + JOB_SIDE / 2, row);
  const float far = smoothstep(9, 20, middle.wide), shelf = 220;  // the mesh is too coarse there to carry the shallows
  if (fabsf(shore_distance(chart, middle.place)) > (far > 0 ? shelf : zone) + JOB_SIDE * middle.wide) return;
  for (int k = 0; k < JOB_SIDE; ++k) {
    const Texel texel = texel_at(map, column + k, row);
    const float shore = shore_distance(chart, texel.place), shallow = smoothstep(shelf, -40, shore);
    const float pale = far * shallow * smoothstep(400, 150, texel.wide);
    sums[first + k] += pack({surf(shore, texel, seconds, strength, zone), {}, pale});
  }
}

// Writes one row of the texture, and leaves the sums at zero for the next frame. Slopes are stored about 128.
TEAM_KERNEL(256) finish_wakes(i64 row, const WakeMap& map, i64* RESTRICT sums, u32* RESTRICT texels) {
  SIMD FOR_TEAM(column, map.width) {
    const i64 at = row * map.width + column;
    const bool border = (column == 0) | (row == 0) | (column == map.width - 1) | (row == map.height - 1);
    const i64 sum = border ? 0 : sums[at];  // the border stands for all the water beyond the map
    const auto byte = [&](int field, int zero) { return u32(clamp(unpack(sum, field) + zero, 0, 255)) << 8 * field; };
    texels[at] = byte(0, 0) | byte(1, 128) | byte(2, 128) | byte(3, 0);
    sums[at] = 0;
  }
}
