// Reproducing a photograph. Nothing here touches the sheet: it only says where to aim and which valve to open.
//
// All the cans follow one brush, which passes over the sheet row by row and leaves the same number of hits
// everywhere. Many hits in a random order settle on their mean colour, so it is enough to open each can's valve
// for the right share of the drops aimed at each place.
#include "random.cuh"
#include "vector.cuh"

constexpr int BRUSH_ROWS = 11;
constexpr int GREY_CAN = 8;  // cans 0 to 7 hold the corners of the colour cube: bit 0 is red, 1 green and 2 blue

SHARED struct Picture {
  const u32* pixels;  // (rows, columns), a byte a channel with red lowest; null when no picture is being painted
  int columns, rows;
  vec2 size;          // of the sheet, in metres
  float paper_share;  // how much of the white paper still shows when the brush has passed
};

// Folds what falls past 0 or 1 back inside, so that the edges get their full share.
RULE float reflected(float x) { return 1 - fabsf(1 - fabsf(x)); }

// Between -1 and 1, most often near 0. Copies of this shape one unit apart add up to a constant.
RULE float tent(u32 bits) { return float(int(bits & 0xFFFF) - int(bits >> 16)) * (1.0f / 65536); }

// The middle of the brush, from (0, 0) to (1, 1) across the sheet, when a share `done` of the run has passed.
RULE vec2 brush_middle(float done) {
  const int row = int(done * BRUSH_ROWS);
  const float along = done * BRUSH_ROWS - row;
  return {row & 1 ? 1 - along : along, (row + 0.5f) / BRUSH_ROWS};
}

RULE vec2 place_in_brush(float done, u64 bits) {
  const vec2 place = brush_middle(done) + vec2{tent(u32(bits)), tent(u32(bits >> 32))} * (1.0f / BRUSH_ROWS);
  return {reflected(place.x), reflected(place.y)};
}

RULE vec2 on_desk(const Picture& picture, vec2 place) {
  return {(place.x - 0.5f) * picture.size.x, (place.y - 0.5f) * picture.size.y};
}

// The can whose valve opens for a drop aimed at `place`. `chance` is uniform in [0, 1), so a channel of 0.3 is
// full in 30% of the drops. Equal shares of black and white become grey, which has the same mean and less grain.
RULE int metered_can(const Picture& picture, vec2 place, float chance) {
  const int column = lesser(int(place.x * picture.columns), picture.columns - 1);
  const int row = lesser(int(place.y * picture.rows), picture.rows - 1);
  const u32 darkness = ~picture.pixels[row * picture.columns + column];
  const float gain = 1 / (255 * (1 - picture.paper_share));  // paint darker, to make up for the paper
  const float red = 1 - int(darkness & 255) * gain, green = 1 - int(darkness >> 8 & 255) * gain,
              blue = 1 - int(darkness >> 16 & 255) * gain;
  const float paired = lesser(lesser(red, lesser(green, blue)), 1 - greater(red, greater(green, blue)));
  const int corner = (chance < red) | (chance < green) << 1 | (chance < blue) << 2;
  return corner + (GREY_CAN - corner) * (lesser(chance, 1 - chance) < paired);
}
