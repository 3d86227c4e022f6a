// Turns polygons into a signed distance field, from which the ground shader draws sharp edges at any zoom.
// Everything is measured in texels, whose centres lie at whole numbers.
#include "vector.cuh"

constexpr int EDGE_REACH = 3;  // the greatest distance that is kept

SHARED struct Sheet {
  int columns, rows;
  u32* nearest;    // (rows, columns) the bits of the least squared distance to an edge; they sort as floats do
  int* crossings;  // (rows, columns) how many edges pass between a texel and the one before it
};

// Each short edge visits the texels round it. Those along the map's `rim` only count as crossings: they are no shore.
KERNEL trace_edges(i64 i, const vec4* edges, const bool* rim, Sheet sheet) {
  const vec2 from{edges[i].x, edges[i].y}, to{edges[i].z, edges[i].w}, span = to - from;
  const int left = greater(int(lesser(from.x, to.x)) - EDGE_REACH, 0);
  const int top = greater(int(lesser(from.y, to.y)) - EDGE_REACH, 0);
  const int right = lesser(int(greater(from.x, to.x)) + EDGE_REACH, sheet.columns - 1);
  const int bottom = lesser(int(greater(from.y, to.y)) + EDGE_REACH, sheet.rows - 1);
  for (int row = top; row <= bottom; ++row) {
    if ((from.y <= row) != (to.y <= row)) {
      const int column = greater(int(ceilf(from.x + span.x * (row - from.y) / span.y)), 0);
      if (column < sheet.columns) atomic_add(sheet.crossings + row * sheet.columns + column, 1);
    }
    for (int column = left; column <= right && !rim[i]; ++column) {
      const vec2 offset = vec2{float(column), float(row)} - from;
      const vec2 away = offset - span * saturate01(dot(offset, span) / greater(dot(span, span), 1e-12f));
      atomic_min(sheet.nearest + row * sheet.columns + column, bits_of(dot(away, away)));
    }
  }
}

// A texel is inside after an odd number of crossings. Edges become 127.5, and the inside is higher.
KERNEL fill_rows(i64 row, Sheet sheet, u8* texels, int channel) {
  int crossed = 0;
  for (i64 at = row * sheet.columns; at < (row + 1) * sheet.columns; ++at) {
    crossed += sheet.crossings[at];
    const float distance = sqrtf(float_of(lesser(sheet.nearest[at], bits_of(EDGE_REACH * EDGE_REACH))));
    texels[4 * at + channel] = u8(128 + (crossed & 1 ? distance : -distance) * (127.9f / EDGE_REACH));
  }
}
