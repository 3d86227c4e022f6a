// The small jobs around a run: test shots, where the cans stand, and the sheet as a bitmap.
#include "spray/cans.cuh"

// Finds by bisection the speed that carries each distance in still air. `shots` is (cans, SHOTS).
KERNEL take_test_shots(i64 i, const float* heights, Air air, Shot* shots) {
  const Air still{air.gravity, air.drag, {0, 0}};
  const float distance = float(i % SHOTS) * (LONGEST_SHOT / (SHOTS - 1));
  float slow = 0, fast = TOP_SPEED;
  for (int halving = 0; halving < 22; ++halving) {
    const float speed = 0.5f * (slow + fast);
    Particle shot{{0, heights[i / SHOTS], 0}, 0, {speed, 0, 0}, 0};
    fly(shot, still, LONGEST_FLIGHT);
    (landing_place(shot.position, shot.velocity).x < distance ? slow : fast) = speed;
    shots[i] = {speed, shot.step * STEP_SECONDS - seconds_under_desk(shot.position, shot.velocity)};
  }
}

SHARED struct Pose {
  vec3 nozzle;
  vec2 heading;  // the level unit vector that the nozzle points along
};

KERNEL pose_cans(i64 can, const Rig& rig, Air air, u64 progress, Pose* poses) {
  const Puff puff{int(can), 0, progress};
  const vec2 brush = on_desk(rig.picture, brush_middle(share_of(progress)));
  const Jet jet = paints_picture(rig) ? aimed_jet(rig, air, puff, brush) : jet_of(rig, air, puff);
  poses[can] = {jet.nozzle, normalise(jet.velocity)};
}

// One row of a bitmap with a texel for every `stride` pixels each way. Its fourth byte is 0 under the stencil.
TEAM_KERNEL(256) develop_sheet(i64 row, const Sheet& sheet, int stride, int columns, u32* RESTRICT texels) {
  const int first = int(row) * stride * sheet.columns;
  const Colour* RESTRICT pixels = sheet.pixels + first;
  const u8* RESTRICT stencil = sheet.stencil;
  const auto byte = [](u32 channel) { return (channel + 128) / 257; };
  FOR_TEAM(column, columns) {
    const Colour colour = pixels[column * stride];
    const u32 open = stencil ? stencil[first + column * stride] : 255;
    texels[row * columns + column] = byte(colour.red) | byte(colour.green) << 8 | byte(colour.blue) << 16 | open << 24;
  }
}
