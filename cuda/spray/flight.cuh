// A drop of paint in the air. Lengths are in metres, and the desk is the plane y = 0.
#include "vector.cuh"

constexpr float STEP_SECONDS = 0.001f;

SHARED struct Air {
  float gravity;  // m/s²
  float drag;     // k, per metre
  vec2 wind;      // m/s along x and z
};

// The simulation moves on in stretches of many steps. Steps in kernels count from the start of the stretch.
SHARED struct alignas(16) Particle {
  vec3 position;
  int can;
  vec3 velocity;  // m/s
  int step;       // the next one it will take
};

// Where particles that are still in the air at the end of a stretch go, in no particular order.
SHARED struct Kept {
  Particle* particles;
  u32* count;  // keeps counting past the capacity, so that running out of room cannot go unnoticed
  u32 capacity;
};

// The IEEE square root of a number above 1e-30. On the GPU, `sqrtf` takes these same steps, but first tests for
// smaller numbers, and that test would be a sixth of a flight's instructions.
RULE float ordinary_root(float x) {
#if ON_GPU
  float inverse;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
  const float guess = x * inverse;
  return fmaf(fmaf(-guess, guess, x), 0.5f * inverse, guess);
#else
  return sqrtf(x);
#endif
}

// The length, but never less than 1e-10.
RULE float speed_of(vec3 v) { return ordinary_root(fmaf(v.x, v.x, fmaf(v.y, v.y, fmaf(v.z, v.z, 1e-20f)))); }

// One step: a = g − k·|v|·v, with v measured against the wind, and s = v·t + ½·a·t².
RULE void take_step(vec3& position, vec3& velocity, const Air& air, float t = STEP_SECONDS) {
  const vec3 through_air{velocity.x - air.wind.x, velocity.y, velocity.z - air.wind.y};
  const float slowing = -air.drag * speed_of(through_air);
  const vec3 a{slowing * through_air.x, fmaf(slowing, through_air.y, -air.gravity), slowing * through_air.z};
  position.x = fmaf(a.x, t * t * 0.5f, fmaf(velocity.x, t, position.x));
  position.y = fmaf(a.y, t * t * 0.5f, fmaf(velocity.y, t, position.y));
  position.z = fmaf(a.z, t * t * 0.5f, fmaf(velocity.z, t, position.z));
  velocity = {fmaf(a.x, t, velocity.x), fmaf(a.y, t, velocity.y), fmaf(a.z, t, velocity.z)};
}

RULE bool is_aloft(float height) { return height > 0; }

// Steps a particle until it lands or the stretch ends. It stays in registers all the way.
RULE void fly(Particle& particle, const Air& air, int steps) {
  int step = particle.step;
#pragma unroll 4
  for (; step < steps; ++step) {
    if (!is_aloft(particle.position.y)) break;
    take_step(particle.position, particle.velocity, air);
  }
  particle.step = step;
}

// The last step ends under the desk. These go back along the path to where it crossed.
RULE float seconds_under_desk(vec3 position, vec3 velocity) { return position.y / velocity.y; }
RULE vec2 landing_place(vec3 position, vec3 velocity) {
  const float late = seconds_under_desk(position, velocity);
  return {fmaf(-late, velocity.x, position.x), fmaf(-late, velocity.z, position.z)};
}
