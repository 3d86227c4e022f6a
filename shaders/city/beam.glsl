// A saucer's beam: a faint searchlight while it hunts, and a blaze while it takes somebody.

const float BEAM_SPREAD = 0.95;  // its radius on the ground, in the saucer's radii

vec3 beam_light(float strength) {
  return mix(vec3(1.0, 0.8, 0.15), vec3(0.75, 1.0, 0.3), min(strength, 1.0)) * strength;
}
