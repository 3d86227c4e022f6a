// The CPU's schedule: the work of the three stages. Each launch is one parcel of particles on the calling thread.
#include "spray/cans.cuh"

constexpr int LANES = 64;         // particles flown side by side: enough SIMD registers' worth to hide a square root
constexpr int PATCH_PIXELS = 64;  // neighbours go to one painter, so that no two threads write to one cache line

// Particles with each quantity in an array of its own, which is the layout that SIMD instructions need.
struct alignas(64) Lanes {
  float x[LANES], y[LANES], z[LANES], u[LANES], v[LANES], w[LANES];
  int step[LANES];

  RULE vec3 position(int i) const { return {x[i], y[i], z[i]}; }
  RULE vec3 velocity(int i) const { return {u[i], v[i], w[i]}; }
  RULE void set(int i, const vec3& position, const vec3& velocity) {
    x[i] = position.x, y[i] = position.y, z[i] = position.z, u[i] = velocity.x, v[i] = velocity.y, w[i] = velocity.z;
  }
};

// ---- Create

// Fills `parcel` with the stretch's new particles from number `first` on, up to a puff at a time.
KERNEL create_parcel(i64 unused, const Rig& rig, Air air, Stretch stretch, i64 first, int count,
                     Particle* RESTRICT parcel) {
  const u64 first_id = stretch.first_id + first;
  for (int start = 0, size; start < count; start += size) {
    const Puff puff = puff_at(rig, stretch, u32((first + start) / stretch.rate));
    size = lesser<int>(count - start, stretch.rate - (first + start) % stretch.rate);
    if (paints_picture(rig)) {
      Lanes lanes;  // compilers only vectorise the look-ups when they can see that no result overwrites a table
      int cans[LANES];
      size = lesser(size, LANES);
      for (int i = 0; i < LANES; ++i) {
        const Particle particle = metered_particle(rig, air, puff, stretch.seed, first_id + start + i);
        lanes.set(i, particle.position, particle.velocity);
        cans[i] = particle.can;
      }
      for (int i = 0; i < size; ++i) parcel[start + i] = {lanes.position(i), cans[i], lanes.velocity(i), puff.step};
    } else {
      const Jet jet = jet_of(rig, air, puff);
      SIMD for (int i = start; i < start + size; ++i)
        parcel[i] = sprayed_particle(jet, puff, stretch.seed, first_id + i);
    }
  }
}

// ---- Move

SHARED struct Moved {
  i64 particle_steps;
  int hit, missed;
  int last_landing;           // the steps that had passed when the last particle landed
  u32 first_turn, last_turn;  // of the hits
};

// Returns how many steps the particles had already taken. Lanes past `count` hold one that has landed.
RULE i64 load_lanes(Lanes& lanes, const Particle* particles, int count) {
  i64 taken = 0;
  for (int i = 0; i < LANES; ++i) {
    const Particle particle = i < count ? particles[i] : Particle{};
    lanes.set(i, particle.position, particle.velocity);
    taken += lanes.step[i] = particle.step;
  }
  return taken;
}

// `fly`, for all lanes at once. SIMD has no branches, so a lane that has finished takes steps that last no time.
RULE void fly_lanes(Lanes& lanes, const Air air, int steps) {
  for (int busy = 1; busy;) {
    busy = 0;
    for (int i = 0; i < LANES; ++i) {
      vec3 position = lanes.position(i), velocity = lanes.velocity(i);
      const int flying = (lanes.step[i] < steps) & is_aloft(position.y);
      take_step(position, velocity, air, float_of(bits_of(STEP_SECONDS) & -flying));
      lanes.set(i, position, velocity);
      lanes.step[i] += flying;
      busy |= flying;
    }
  }
}

// Flies a parcel to the end of the stretch. Its hits go to `hits`, and what is still in the air is added to `kept`.
KERNEL move_parcel(i64 unused, const Particle* parcel, int count, Air air, int steps, const Sheet& sheet, Kept kept,
                   Hit* RESTRICT hits, Moved* result) {
  Moved moved{0, 0, 0, 0, ~0u, 0};
  Lanes lanes;
  for (int first = 0; first < count; first += LANES) {
    const int used = lesser(LANES, count - first);
    moved.particle_steps -= load_lanes(lanes, parcel + first, used);
    fly_lanes(lanes, air, steps);

    u32 aloft = 0;
    for (int i = 0; i < LANES; ++i) aloft += is_aloft(lanes.y[i]), moved.particle_steps += lanes.step[i];
    u32 room = aloft ? atomic_add(kept.count, aloft) : 0;
    for (int i = 0; i < used; ++i) {
      const vec3 position = lanes.position(i), velocity = lanes.velocity(i);
      if (is_aloft(position.y)) {
        if (room < kept.capacity) kept.particles[room++] = {position, parcel[first + i].can, velocity, 0};
        continue;
      }
      moved.last_landing = greater(moved.last_landing, lanes.step[i]);
      const Hit hit = hit_of({position, parcel[first + i].can, velocity, lanes.step[i]}, sheet);
      if (hit.pixel == NOWHERE) {
        ++moved.missed;
        continue;
      }
      hits[moved.hit++] = hit;
      moved.first_turn = lesser(moved.first_turn, hit.turn), moved.last_turn = greater(moved.last_turn, hit.turn);
    }
  }
  *result = moved;
}

// What one painter has left of one parcel's sorted hits.
SHARED struct Pile {
  const Hit* next;
  const Hit* end;
};

// A counting sort by painter and then by turn, which leaves a pile for each painter. `bins` is (painters, turns).
KERNEL sort_parcel(i64 unused, const Hit* hits, int count, u32 first_turn, u32 turns, u32 painters, u32* bins,
                   Hit* sorted, Pile* piles) {
  const auto bin_of = [=](Hit hit) {
    return painter_of(hit.pixel / PATCH_PIXELS, painters) * turns + hit.turn - first_turn;
  };
  for (int i = 0; i < count; ++i) ++bins[bin_of(hits[i])];
  for (u32 painter = 0, start = 0; painter < painters; ++painter) {
    piles[painter].next = sorted + start;
    for (u32 bin = painter * turns; bin < (painter + 1) * turns; ++bin) {
      const u32 size = bins[bin];
      bins[bin] = start;
      start += size;
    }
    piles[painter].end = sorted + start;
  }
  for (int i = 0; i < count; ++i) sorted[bins[bin_of(hits[i])]++] = hits[i];
}

// ---- Colour

// Merges the piles, and blends every hit whose turn comes before `until`.
KERNEL colour_piles(i64 unused, Pile* piles, int count, u32 until, const Sheet& sheet) {
  constexpr int AHEAD = 12;  // hits; their pixels are fetched while earlier ones are blended
  Colour* const pixels = sheet.pixels;
  for (u32 turn = 0, next_turn; turn < until; turn = next_turn) {
    const Colour paint = paint_of(turn, sheet);
    next_turn = until;
    for (int pile = 0; pile < count; ++pile) {
      const Hit *hit = piles[pile].next, *end = piles[pile].end;
      for (; hit < end && hit->turn == turn; ++hit) {
#if !ON_GPU
        if (end - hit > AHEAD) __builtin_prefetch(pixels + hit[AHEAD].pixel, 1);
#endif
        pixels[hit->pixel] = blend(pixels[hit->pixel], paint);
      }
      if (hit < end) next_turn = lesser(next_turn, hit->turn);
      piles[pile].next = hit;
    }
  }
}
