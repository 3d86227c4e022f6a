// Balls that bounce on a round floor.
#include "draw.cuh"
#include "random.cuh"

constexpr float STEP_SECONDS = 0.01f;
constexpr float GRAVITY = 9.8f;       // m/s²
constexpr float BALL_RADIUS = 0.12f;  // m
constexpr float FLOOR_RADIUS = 5.0f;  // m

SHARED struct Ball {
  vec3 position;  // m
  float rise;     // m/s
};

KERNEL drop(i64 i, u64 seed, Ball* balls) {
  const float radius = sqrtf(random_unit(seed, i, 0)) * (FLOOR_RADIUS - BALL_RADIUS);
  const vec2 spot = direction(TAU * random_unit(seed, i, 1)) * radius;
  balls[i] = {{spot.x, 2 + cosine(1.5f * radius), spot.y}, 0};
}

KERNEL fall(i64 i, float bounciness, Ball* balls) {
  Ball& ball = balls[i];
  ball.position.y += (ball.rise - 0.5f * GRAVITY * STEP_SECONDS) * STEP_SECONDS;
  ball.rise -= GRAVITY * STEP_SECONDS;
  if (ball.position.y < BALL_RADIUS && ball.rise < 0) ball.rise *= -bounciness;
}

// Writes what is to be drawn straight into GL's buffer.
KERNEL show(i64 i, const Ball* balls, Lens lens, Bins bins) {
  if (!sees(lens, balls[i].position, BALL_RADIUS)) return;
  const vec3 colour = mix(vec3{0.1f, 0.5f, 1}, vec3{1, 0.4f, 0.1f}, saturate01(balls[i].position.y / 3));
  append(bins, 0, Instance{{0, 0, 0, 1}, balls[i].position, pack_colour(colour), {1, 1, 1}, 0});
}
