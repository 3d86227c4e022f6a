// The GPU's schedule: a thread for each particle, and then a counting sort that puts the hits in order.
//
// A flight takes some 6,000 instructions and touches no memory. Sorting adds two atomic additions to that, and
// blending one read and one write, so keeping the order costs a fraction of the flight.
//
//   fly_particles   creates or loads a particle, flies it, and counts its hit in the bin of its turn and painter
//   add_up_bins     \ turn the counts into places in one list for each painter
//   add_up_parts    /
//   sort_hits       moves each hit to its place
//   paint_hits      each painter goes through its list
#include "spray/cans.cuh"

constexpr int PAINTERS = 2048;
constexpr int HANDFUL = 32;        // hits that a painter takes at once: one for each thread of a warp
constexpr int PARTS = 128;         // a painter's bins are added up in this many parts at once
constexpr int TALLY_COPIES = 512;  // so that threads seldom add to the same counter

SHARED struct Tallies {
  u64 hit[TALLY_COPIES], missed[TALLY_COPIES], particle_steps[TALLY_COPIES];
  int last_landing[TALLY_COPIES];  // the steps that had passed when the last particle landed
  u32 listed;                      // hits that have been given a place
};

SHARED struct Bins {
  u32* counts;  // (turns, PAINTERS): hits in each bin; later, where the bin starts within its part
  u32* parts;   // (PARTS, PAINTERS): hits in each part; later, where the part starts among the sorted hits
  u32* lists;   // (PAINTERS, 2): where each painter's list starts and ends
  u32 turns, turns_per_part;
};

RULE Particle new_particle(const Rig& rig, const Air& air, const Stretch& stretch, u32 index) {
  const Puff puff = puff_at(rig, stretch, index / stretch.rate);
  if (paints_picture(rig)) return metered_particle(rig, air, puff, stretch.seed, stretch.first_id + index);
  return sprayed_particle(jet_of(rig, air, puff), puff, stretch.seed, stretch.first_id + index);
}

// The first `old_count` threads take the particles that were already in the air.
KERNEL fly_particles(i64 i, const Particle* old, int old_count, const Rig& rig, Air air, Stretch stretch,
                     const Sheet& sheet, Kept kept, Hit* hits, Bins bins, Tallies* tallies) {
  Particle particle = i < old_count ? old[i] : new_particle(rig, air, stretch, u32(i - old_count));
  const int first_step = particle.step, copy = i % TALLY_COPIES;
  fly(particle, air, stretch.steps);
  atomic_add(&tallies->particle_steps[copy], u64(particle.step - first_step));

  if (is_aloft(particle.position.y)) {
    particle.step = 0;
    if (const u32 room = atomic_add(kept.count, 1u); room < kept.capacity) kept.particles[room] = particle;
    hits[i] = {NOWHERE, 0};
    return;
  }
  const Hit hit = hits[i] = hit_of(particle, sheet);
  atomic_max(&tallies->last_landing[copy], particle.step);
  atomic_add(hit.pixel == NOWHERE ? &tallies->missed[copy] : &tallies->hit[copy], u64(1));
  if (hit.pixel != NOWHERE) atomic_add(&bins.counts[hit.turn * PAINTERS + painter_of(hit.pixel, PAINTERS)], 1u);
}

// Replaces `rows` counts, a row of painters apart, by the sum of `start` and the counts before each.
// It reads several before writing any, so that their trips to memory overlap.
RULE u32 running_total(u32* column, int rows, u32 start) {
  constexpr int AT_ONCE = 8;
  for (int row = 0; row < rows; row += AT_ONCE) {
    u32 counts[AT_ONCE];
    for (int k = 0; k < AT_ONCE; ++k) counts[k] = row + k < rows ? column[(row + k) * PAINTERS] : 0;
    for (int k = 0; k < AT_ONCE; start += counts[k++])
      if (row + k < rows) column[(row + k) * PAINTERS] = start;
  }
  return start;
}

// For each part of each painter.
KERNEL add_up_bins(i64 i, Bins bins) {
  const int first = int(i / PAINTERS) * bins.turns_per_part;
  const int turns = lesser<int>(bins.turns_per_part, bins.turns - first);
  bins.parts[i] = running_total(bins.counts + first * PAINTERS + i % PAINTERS, turns, 0);
}

// For each painter. The lists may lie in any order, so each just takes the next free room.
KERNEL add_up_parts(i64 painter, Bins bins, Tallies* tallies) {
  u32 total = 0;
  for (int part = 0; part < PARTS; ++part) total += bins.parts[part * PAINTERS + painter];
  const u32 start = atomic_add(&tallies->listed, total);
  bins.lists[2 * painter] = start;
  bins.lists[2 * painter + 1] = running_total(bins.parts + painter, PARTS, start);
}

KERNEL sort_hits(i64 i, const Hit* hits, Bins bins, Hit* sorted) {
  const Hit hit = hits[i];
  if (hit.pixel == NOWHERE) return;
  const u32 painter = painter_of(hit.pixel, PAINTERS);
  const u32 part_start = bins.parts[hit.turn / bins.turns_per_part * PAINTERS + painter];
  sorted[part_start + atomic_add(&bins.counts[hit.turn * PAINTERS + painter], 1u)] = hit;
}

// Blends one handful. Where several of its hits are on one pixel, the thread that holds the first blends them all.
RULE void paint_handful(const int* pixels, const Colour* paints, const Sheet& sheet) {
  FOR_TEAM(mine, HANDFUL) {
    const int pixel = pixels[mine];
    if (pixel == NOWHERE) continue;
    Colour colour = sheet.pixels[pixel];  // on its way from memory during the search; only the first's is used
    u32 same = 0;
    for (int other = 0; other < HANDFUL; ++other) same |= u32(pixels[other] == pixel) << other;
    const bool first = (same & ((1u << mine) - 1)) == 0;
    for (same *= first; same; same &= same - 1) colour = blend(colour, paints[lowest_one(same)]);
    if (first) sheet.pixels[pixel] = colour;
  }
}

// A painter is one long chain of waits for memory, so it fetches many handfuls in one trip.
TEAM_KERNEL(HANDFUL) paint_hits(i64 painter, const Hit* sorted, Bins bins, const Sheet& sheet) {
  constexpr int FETCHED = 8;
  TEAM_SHARED int pixels[FETCHED][HANDFUL];
  TEAM_SHARED Colour paints[FETCHED][HANDFUL];
  const u32 end = bins.lists[2 * painter + 1];
  for (u32 first = bins.lists[2 * painter]; first < end; first += FETCHED * HANDFUL) {
    FOR_TEAM(mine, HANDFUL) {
      Hit hits[FETCHED];
      for (int k = 0; k < FETCHED; ++k) hits[k] = sorted[lesser(first + k * HANDFUL + mine, end - 1)];
      for (int k = 0; k < FETCHED; ++k) {
        pixels[k][mine] = first + k * HANDFUL + mine < end ? hits[k].pixel : NOWHERE;
        paints[k][mine] = paint_of(hits[k].turn, sheet);
      }
    }
    team_sync();
    for (int k = 0; k < FETCHED; ++k) {
      paint_handful(pixels[k], paints[k], sheet);
      team_sync();
    }
  }
}
