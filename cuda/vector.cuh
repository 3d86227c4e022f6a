// Small vectors and quaternions, named as in GLSL. Python sees an array of them as floats with one more axis.
#include "math.cuh"

struct alignas(8) vec2 { float x, y; };
struct vec3 { float x, y, z; };
struct alignas(16) vec4 { float x, y, z, w; };

RULE vec2 operator+(vec2 a, vec2 b) { return {a.x + b.x, a.y + b.y}; }
RULE vec2 operator-(vec2 a, vec2 b) { return {a.x - b.x, a.y - b.y}; }
RULE vec2 operator*(vec2 a, float k) { return {a.x * k, a.y * k}; }
RULE vec3 operator+(vec3 a, vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
RULE vec3 operator-(vec3 a, vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
RULE vec3 operator*(vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }

RULE float dot(vec2 a, vec2 b) { return fmaf(a.x, b.x, a.y * b.y); }
RULE float dot(vec3 a, vec3 b) { return fmaf(a.x, b.x, fmaf(a.y, b.y, a.z * b.z)); }
RULE float cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
RULE vec3 cross(vec3 a, vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
RULE vec2 mix(vec2 from, vec2 to, float share) { return from + (to - from) * share; }
RULE vec3 mix(vec3 from, vec3 to, float share) { return from + (to - from) * share; }

template <class V> RULE float length(V v) { return sqrtf(dot(v, v)); }
template <class V> RULE V normalise(V v) { return v * (1 / greater(length(v), 1e-20f)); }  // zero stays zero

// A quarter turn to the right, for a level vector (x, z) seen from above.
RULE vec2 right_of(vec2 ahead) { return {-ahead.y, ahead.x}; }

// The unit vector at `angle` from +x.
RULE vec2 direction(float angle) {
  const SineCosine turn = sine_cosine(angle);
  return {turn.cosine, turn.sine};
}

// The quaternion that turns by `angle` about the unit vector `axis`, by the right-hand rule.
RULE vec4 rotation(vec3 axis, float angle) {
  const SineCosine half_turn = sine_cosine(0.5f * angle);
  return {axis.x * half_turn.sine, axis.y * half_turn.sine, axis.z * half_turn.sine, half_turn.cosine};
}

// The quaternion that turns a model facing +x to face (cos heading, 0, sin heading).
RULE vec4 facing(float heading) { return rotation({0, -1, 0}, heading); }

// The rotation `first`, and then `second`.
RULE vec4 compose(vec4 second, vec4 first) {
  const vec3 a{second.x, second.y, second.z}, b{first.x, first.y, first.z};
  const vec3 v = b * second.w + a * first.w + cross(a, b);
  return {v.x, v.y, v.z, second.w * first.w - dot(a, b)};
}

RULE vec3 rotate(vec4 by, vec3 v) {
  const vec3 axis{by.x, by.y, by.z};
  return v + cross(axis, cross(axis, v) + v * by.w) * 2;
}
