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

// One step: a = g − k·|v|·v, with v measured against the wind, and s = v·t + ½·a·t².
RULE void take_step(vec3& position, vec3& velocity, const Air& air, float t = STEP_SECONDS) {
  const vec3 through_air{velocity.x - air.wind.x, velocity.y, velocity.z - air.wind.y};
  const float slowing = -air.drag * length(through_air);
  const vec3 a{slowing * through_air.x, fmaf(slowing, through_air.y, -air.gravity), slowing * through_air.z};
  position.x = fmaf(a.x, t * t * 0.5f, fmaf(velocity.x, t, position.x));
  position.y = fmaf(a.y, t * t * 0.5f, fmaf(velocity.y, t, position.y));
  position.z = fmaf(a.z, t * t * 0.5f, fmaf(velocity.z, t, position.z));
  velocity = {fmaf(a.x, t, velocity.x), fmaf(a.y, t, velocity.y), fmaf(a.z, t, velocity.z)};
}

RULE bool is_aloft(float height) { return height > 0; }

// Steps a particle until it lands or the stretch ends. It stays in registers all the way.
RULE void fly(Particle& particle, const Air& air, int steps) {
  for (; particle.step < steps && is_aloft(particle.position.y); ++particle.step)
    take_step(particle.position, particle.velocity, air);
}

// The last step ends under the desk. These go back along the path to where it crossed.
RULE float seconds_under_desk(vec3 position, vec3 velocity) { return position.y / velocity.y; }
RULE vec2 landing_place(vec3 position, vec3 velocity) {
  const float late = seconds_under_desk(position, velocity);
  return {fmaf(-late, velocity.x, position.x), fmaf(-late, velocity.z, position.z)};
}
