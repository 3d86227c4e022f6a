// One tank's shot in one round.
#include "tanks/game.cuh"

enum Outcome : i32 {
  DIRECT,      // it hit the tank it was aimed at, over open ground
  BLOCKED,     // it hit a nearer one
  PAST_WRECK,  // it flew over a wreck, and hit the tank it was aimed at or one beyond
  MISSED,      // it met nobody alive
  HELD         // there was no shot
};

SHARED struct Shot {
  Outcome outcome;
  int victim;  // or NOBODY
  int wreck;   // the first that it flew over, or NOBODY
};
