// Builds flow fields by fast marching: a front spreads out from the target, and the way back is down its arrival times.
// Unlike a search over eight neighbours, that gives straight paths at any angle. Each index is a whole field, so this
// is work for CPU threads.
#include "city/ground.cuh"

constexpr float NEVER = 1e30f;

// A binary heap of times with their texels. Positive floats sort as their bits do.
struct Front {
  u64* keys;
  int size;

  RULE void push(float time, int texel) {
    const u64 key = u64(bits_of(time)) << 32 | u32(texel);
    int at = size++;
    for (; at > 0 && keys[(at - 1) / 2] > key; at = (at - 1) / 2) keys[at] = keys[(at - 1) / 2];
    keys[at] = key;
  }

  RULE int pop() {
    const u64 first = keys[0], last = keys[--size];
    int at = 0;
    for (int child = 1; child < size; at = child, child = 2 * at + 1) {
      child += keys[child + 1] < keys[child];
      if (last <= keys[child]) break;
      keys[at] = keys[child];
    }
    keys[at] = last;
    return int(u32(first));
  }
};

// When the front reaches a texel that takes `cost` to cross, from the earliest neighbour along each axis.
RULE float arrival(float across, float down, float cost) {
  const float gap = fabsf(across - down);
  return gap >= cost ? lesser(across, down) + cost : 0.5f * (across + down + sqrtf(2 * cost * cost - gap * gap));
}

// How fast the time falls toward the earlier of two opposite neighbours; negative toward the first.
RULE float fall(float time, float before, float after) {
  return greater(time - lesser(before, after), 0.0f) * (before < after ? -1 : 1);
}

// `flows` arrives with THERE at each target and NO_WAY elsewhere. `times` and `heaps` are scratch of the same shape.
KERNEL find_routes(i64 target, const Ground& ground, u8* flows, float* times, u64* heaps) {
  const int columns = ground.columns, texels = columns * ground.rows;
  u8* flow = flows + target * texels;
  float* time = times + target * texels;
  Front front{heaps + target * texels, 0};
  for (int texel = 0; texel < texels; ++texel) {
    time[texel] = flow[texel] == THERE ? 0 : NEVER;
    if (flow[texel] == THERE) front.push(0, texel);
  }
  const float comfort = greater(0.8f, 4 / ground.texels_per_metre);  // closer to a wall than this, the way is dearer
  const auto cost_of = [&](int texel) {
    return 1 + greater(1 - ground.clearance[texel] * CLEARANCE_UNIT / comfort, 0.0f);
  };
  const int sides[4] = {-1, 1, -columns, columns};
  while (front.size) {
    const int texel = front.pop();
    const float* t = time + texel;
    if (flow[texel] != THERE) {
      // Each texel joins the front once, so its time is brought up to date as it leaves.
      time[texel] = arrival(lesser(t[-1], t[1]), lesser(t[-columns], t[columns]), cost_of(texel));
      flow[texel] = bearing_of({fall(*t, t[-1], t[1]), fall(*t, t[-columns], t[columns])});
    }
    for (const int side : sides) {
      if (t[side] < NEVER || ground.clearance[texel + side] * CLEARANCE_UNIT < BODY_RADIUS) continue;
      const float* n = t + side;
      time[texel + side] = arrival(lesser(n[-1], n[1]), lesser(n[-columns], n[columns]), cost_of(texel + side));
      front.push(*n, texel + side);
    }
  }
}
