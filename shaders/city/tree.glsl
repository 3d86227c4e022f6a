// A far tree is one triangle that faces the viewer, with a ball of leaves painted on it.

const float CROWN_HEIGHT = 1.45;  // in radii

// The corners of a triangle round a circle of radius 1.
vec2 round_crown(int vertex) { return vertex % 3 == 0 ? vec2(0.0, 2.0) : vec2(vertex % 3 == 1 ? -1.732 : 1.732, -1.0); }

// Mostly greens, with a few that have turned. `luck` runs from 0 to 1.
vec3 leaf_colour(float luck) {
  vec3 green = mix(vec3(0.035, 0.095, 0.03), vec3(0.125, 0.19, 0.04), luck / 0.9);
  return luck < 0.9 ? green : mix(vec3(0.3, 0.24, 0.04), vec3(0.33, 0.15, 0.035), luck * 10.0 - 9.0);
}
