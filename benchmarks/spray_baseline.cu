// What the spray engine is measured against. Neither creates particles nor blends them.
#include "spray/flight.cuh"

// The usual way: every particle is read, stepped once and written back, by one launch for each step.
KERNEL step_once(i64 i, Air air, Particle* particles) {
  Particle particle = particles[i];
  if (!is_aloft(particle.position.y)) return;
  take_step(particle.position, particle.velocity, air);
  ++particle.step;
  particles[i] = particle;
}

// The ceiling: whole flights in registers, and nothing else.
KERNEL fly_bare(i64 i, Air air, const Particle* particles, Particle* landed) {
  Particle particle = particles[i];
  fly(particle, air, 1000);
  landed[i] = particle;
}
