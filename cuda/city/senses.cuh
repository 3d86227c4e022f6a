// Finding the nearest citizen or zombie, exactly, among the thousands in sight.
//
// A bit for each square says whether one stands there. One word then covers a whole row of the view, empty rows cost
// two loads, and only squares that could beat the best so far are opened.
#include "city/ground.cuh"

constexpr int MARGIN = 16;     // empty bits before each row; 15 squares each way, or 30 m of sight, fit in a word
constexpr int THRONG = 64;     // more people than this in a square are not told apart
constexpr int DISTRICTS = 16;  // each way across the map

enum Kind { CITIZENS, ZOMBIES, KINDS };

SHARED struct Senses {
  u32* marks;  // (KINDS, grid rows, words) a bit for each square
  int words;
  u64* sightings;  // (DISTRICTS, DISTRICTS) the place of one zombie in each, as the army's radio has it; 0 for none
};

RULE Kind kind_of(Role role) { return is_citizen(role) ? CITIZENS : role == ZOMBIE ? ZOMBIES : KINDS; }

RULE u32* marks_of(const Senses& senses, const Grid& grid, Kind kind, int row) {
  return senses.marks + (kind * grid.rows + row) * senses.words;
}

// The marks of 32 squares in a row. That of `square` itself is bit number MARGIN.
RULE u32 marks_around(const Senses& senses, const Grid& grid, Kind kind, Square square) {
  if (square.row < 0 || square.row >= grid.rows) return 0;
  const u32* word = marks_of(senses, grid, kind, square.row) + (square.column >> 5);
  return u32((u64(word[1]) << 32 | word[0]) >> (square.column & 31));
}

RULE vec2 middle_of(const Grid& grid, Square square) {
  return grid.corner + vec2{square.column + 0.5f, square.row + 0.5f} * SQUARE;
}

struct Nearest {
  float squared;  // the distance
  vec2 place;
  int slot;  // NOBODY, or SOMEBODY in a throng
  u32 id;
};

constexpr int NOBODY = -2;
constexpr int SOMEBODY = -1;

RULE void look_into(Nearest& best, const Grid& grid, const People& people, Kind kind, Square square, vec2 from) {
  const auto consider = [&](vec2 place, int slot, u32 id) {
    const float squared = dot(place - from, place - from);
    if (squared < best.squared || (squared == best.squared && id < best.id)) best = {squared, place, slot, id};
  };
  const Run run = run_across(grid, square, 0);
  if (run.end - run.first > THRONG) return consider(middle_of(grid, square), SOMEBODY, ~0u);
  for (int slot = run.first; slot < run.end; ++slot) {
    if (kind_of(people.persons[slot].role) == kind) consider(people.places[slot], slot, people.persons[slot].id);
  }
}

// The nearest of a kind within `sight`; of two as near, the one with the lower id.
RULE Nearest nearest_of(Kind kind, vec2 from, float sight, const Senses& senses, const Grid& grid, const People& people) {
  Nearest best{sight * sight, from, NOBODY, 0};
  const Square home = square_at(grid, from);
  const vec2 off_centre = from - middle_of(grid, home);
  const auto gap = [](int squares, float off) { return greater(fabsf(squares * SQUARE - off) - 0.501f * SQUARE, 0.0f); };
  const auto search_row = [&](int south) {
    u32 marks = marks_around(senses, grid, kind, {home.column, home.row + south});
    while (marks) {  // from the middle outward
      const u32 western = marks % (1 << MARGIN), eastern = marks >> MARGIN;
      const int left = western ? highest_one(western) - MARGIN : -99, right = eastern ? lowest_one(eastern) : 99;
      const int east = gap(left, off_centre.x) < gap(right, off_centre.x) ? left : right;
      const vec2 least{gap(east, off_centre.x), gap(south, off_centre.y)};
      if (dot(least, least) > best.squared) break;
      look_into(best, grid, people, kind, {home.column + east, home.row + south}, from);
      marks &= ~(1u << (MARGIN + east));
    }
  };
  search_row(0);
  for (int rows = 1; (rows - 1) * (rows - 1) * (SQUARE * SQUARE) <= best.squared; ++rows) {
    search_row(off_centre.y < 0 ? -rows : rows);
    search_row(off_centre.y < 0 ? rows : -rows);
  }
  return best;
}

// Reading first spares nearly all the atomic writes, as most find their work already done.
RULE void leave_mark(const Senses& senses, const Grid& grid, vec2 place, Kind kind) {
  const Square square = square_at(grid, place);
  u32* word = marks_of(senses, grid, kind, square.row) + (square.column + MARGIN) / 32;
  const u32 bit = 1u << (square.column + MARGIN) % 32;
  if (*word & bit) return;
  atomic_or(word, bit);
}

RULE Square district_of(const Grid& grid, int column, int row) {
  return {clamp(column, 0, grid.columns - 1) * DISTRICTS / grid.columns,
          clamp(row, 0, grid.rows - 1) * DISTRICTS / grid.rows};
}

// False only if no zombie is within anybody's sight of a place. That spares most of a quiet city the search.
RULE bool zombies_about(const Senses& senses, const Grid& grid, vec2 place) {
  const Square home = square_at(grid, place);
  const Square first = district_of(grid, home.column - MARGIN, home.row - MARGIN);
  const Square last = district_of(grid, home.column + MARGIN, home.row + MARGIN);
  for (int row = first.row; row <= last.row; ++row)
    for (int column = first.column; column <= last.column; ++column)
      if (senses.sightings[row * DISTRICTS + column]) return true;
  return false;
}

// Of the zombies in a district, the radio keeps the one with the highest id.
RULE void report_sighting(const Senses& senses, const Grid& grid, vec2 place, u32 id) {
  const Square square = square_at(grid, place);
  const Square district = district_of(grid, square.column, square.row);
  u64* kept = senses.sightings + district.row * DISTRICTS + district.column;
  const u64 sighting = u64(id + 1) << 32 | u32(square.row) << 16 | square.column;
  if (sighting > *kept) atomic_max(kept, sighting);
}

RULE vec2 place_of_sighting(const Grid& grid, u64 sighting) {
  return middle_of(grid, {u16(sighting), u16(sighting >> 16)});
}
