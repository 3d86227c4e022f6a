// A uniform grid for finding neighbours, built by a counting sort.
//
// Each item is counted into its cell, a scan turns the counts into starts, and each item then has a slot. Cells lie
// row by row, so the 3 × 3 squares round a place are three runs of slots. The order within a cell depends on the
// threads: whatever is made of the neighbours must not depend on the order in which they are visited.
//
// A wide, empty world would spend its time on empty cells, so its rows are folded onto a table that is sized by the
// number of items. Far squares then share a cell, which the caller's distance test makes harmless.
#include "vector.cuh"

SHARED struct Grid {
  vec2 corner;  // the least x and y; places outside the grid belong to its edge squares
  float squares_per_unit;
  int columns, rows;
  int fold;     // a mask on the cell at which a row starts
  int cells;    // how many cells stand for squares; any spare cells follow
  int* counts;  // (cells + spare) items enrolled since the last scan
  int* starts;  // (cells + spare + 1) each cell's first slot
  int* ranks;   // (items) each item's place within its cell
};

struct Square { int column, row; };
struct Run { int first, end; };  // of slots

RULE Square square_at(const Grid& grid, vec2 place) {
  const vec2 scaled = (place - grid.corner) * grid.squares_per_unit;
  return {int(clamp(scaled.x, 0.0f, float(grid.columns - 1))), int(clamp(scaled.y, 0.0f, float(grid.rows - 1)))};
}

RULE int cell_of(const Grid& grid, Square square) { return (square.row * grid.columns & grid.fold) + square.column; }
RULE int cell_at(const Grid& grid, vec2 place) { return cell_of(grid, square_at(grid, place)); }

// Before the scan: counts an item into a cell.
RULE void enrol(const Grid& grid, i64 item, int cell) { grid.ranks[item] = atomic_add(grid.counts + cell, 1); }

// After the scan: where that item comes in cell order.
RULE int slot_of(const Grid& grid, i64 item, int cell) { return grid.starts[cell] + grid.ranks[item]; }

// The slots of a square and of `reach` squares on each side of it. A row off the grid has none.
RULE Run run_across(const Grid& grid, Square middle, int reach) {
  if (middle.row < 0 || middle.row >= grid.rows) return {0, 0};
  const int* starts = grid.starts + cell_of(grid, {0, middle.row});
  return {starts[greater(middle.column - reach, 0)], starts[lesser(middle.column + reach + 1, grid.columns)]};
}

// Calls visit(slot) once for every item within a square's width of `place`, and for some that are farther.
template <class Visit> RULE void for_each_near(const Grid& grid, vec2 place, Visit visit) {
  const Square middle = square_at(grid, place);
  for (int row = middle.row - 1; row <= middle.row + 1; ++row) {
    const Run run = run_across(grid, {middle.column, row}, 1);
    for (int slot = run.first; slot < run.end; ++slot) visit(slot);
  }
}
