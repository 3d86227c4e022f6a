// Random numbers with no state: each is a hash of what it is for, so no thread order can change it.

// Stafford's 64-bit finaliser (variant 13). It is a bijection, so different inputs never collide.
RULE u64 scramble(u64 x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ull;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EBull;
  return x ^ (x >> 31);
}

constexpr u64 GOLDEN_RATIO = 0x9E3779B97F4A7C15ull;

// 64 random bits for thing `id` at `step`. The part that depends on seed and step is hoisted out of loops over ids.
RULE u64 random_bits(u64 seed, u64 id, u64 step) {
  return scramble(scramble(scramble(seed + GOLDEN_RATIO) + step * GOLDEN_RATIO) + id * GOLDEN_RATIO);
}

// The top 24 bits as a number in [0, 1). `unit_float(bits)` and `unit_float(bits >> 32)` are independent.
RULE float unit_float(u32 bits) { return float(int(bits >> 8)) * (1.0f / (1 << 24)); }

RULE float random_unit(u64 seed, u64 id, u64 step) { return unit_float(random_bits(seed, id, step)); }

// A whole number below `count`.
RULE u32 random_below(u32 bits, u32 count) { return u32(u64(bits) * count >> 32); }
