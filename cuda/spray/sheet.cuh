// The sheet of paper: which pixel a particle hits, what that does to it, and in what order.
#include "spray/flight.cuh"

constexpr int MAX_CANS = 16;
constexpr int NOWHERE = -1;  // in place of a pixel

SHARED struct alignas(8) Colour {
  u16 red, green, blue, unused;  // 0 to 65535
};

SHARED struct Sheet {
  Colour* pixels;      // (rows, columns); columns run along x and rows along z, centred on the origin
  const u8* stencil;   // (rows, columns), 0 where the sheet is covered; null for no stencil
  int columns, rows;
  float pixels_per_metre;
  int cans;
  Colour paints[MAX_CANS];
};

// Blending depends on order, so every hit has a turn: by landing step, then by can.
// Hits that share a turn share a colour, so their order among themselves cannot show.
SHARED struct alignas(8) Hit {
  int pixel;
  u32 turn;  // step · cans + can
};

RULE int pixel_at(const Sheet& sheet, vec2 place) {
  const float column = fmaf(place.x, sheet.pixels_per_metre, 0.5f * sheet.columns);
  const float row = fmaf(place.y, sheet.pixels_per_metre, 0.5f * sheet.rows);
  if (!(column >= 0 && column < sheet.columns && row >= 0 && row < sheet.rows)) return NOWHERE;
  const int pixel = int(row) * sheet.columns + int(column);
  return sheet.stencil && !sheet.stencil[pixel] ? NOWHERE : pixel;
}

// For a particle that has just landed.
RULE Hit hit_of(const Particle& particle, const Sheet& sheet) {
  const vec2 place = landing_place(particle.position, particle.velocity);
  return {pixel_at(sheet, place), u32((particle.step - 1) * sheet.cans + particle.can)};
}

RULE Colour paint_of(u32 turn, const Sheet& sheet) { return sheet.paints[turn % sheet.cans]; }

// (1 − b)·old + b·paint, with b = 0.1. It rounds toward the paint, so repeated hits reach that colour exactly.
constexpr int BLEND_PARTS = 10;  // 1 / b
RULE u16 blend(int old, int paint) { return u16(paint + (old - paint) * (BLEND_PARTS - 1) / BLEND_PARTS); }
RULE Colour blend(Colour old, Colour paint) {
  return {blend(old.red, paint.red), blend(old.green, paint.green), blend(old.blue, paint.blue), old.unused};
}

// Pixels are independent, so they are dealt out to painters that work at the same time. Dealing by a hash, and
// not by region, gives every painter an even share wherever the cans are pointing.
RULE u32 painter_of(u32 patch, u32 painters) {
  const u32 mixed = patch * 0x9E3779B1u;
  return u32(u64((mixed ^ mixed >> 15) * 0x85EBCA6Bu) * painters >> 32);
}
