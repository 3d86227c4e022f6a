// One copy of a figure, a tree or a saucer, as shaders/city/piece.vert reads it. Models face +x.
#include "draw.cuh"

SHARED struct Piece {
  vec3 position;
  u32 tint;       // sRGB; an opacity of 0 marks a soldier, who carries a rifle
  float heading;  // radians from +x toward +z
  float size;
  float lean;    // radians forward: a little for a runner, and a right angle for the dead
  float stride;  // radians by which the legs are swung
  float reach;   // radians by which both arms are raised
  float glow;
};

// From the nearest to the farthest. People who are farther still are splatted.
enum PieceBin { FINE_FIGURES, PLAIN_FIGURES, SPRITES, NEAR_TREES };
enum StrokeBin { TRACERS, ROUTE };
