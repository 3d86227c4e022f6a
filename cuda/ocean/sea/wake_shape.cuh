// What a wake looks like: foam along the hull, churned water astern, and Kelvin's V of waves.
#include "ocean/sea/noise.cuh"
#include "ocean/sea/wake_map.cuh"

constexpr float BOW_RAKE = 0.06f;  // of a ship's length: how far its bow overhangs the waterline

// A cut across a wake.
SHARED struct Station {
  vec2 place, heading;  // `heading` is a unit vector
  float astern;         // m behind the bow, along the track
  float vigour;         // 0 at rest, about 1 at full speed; it fades with age
  float stamp;          // s, when the ship was here. It pins the foam's streaks to the water
};

// The piece of a wake between two stations, and the rectangle of the map that holds it.
SHARED struct Stretch {
  Station front, back;
  float length, beam;  // of the ship, m
  int column, row, columns, rows;
};

RULE float kelvin_reach(float length) { return 2.6f * length + 70; }  // m astern, where the V has died away

// How far to each side of the track anything shows.
RULE float wake_half_width(float length, float beam, float astern) {
  return astern < kelvin_reach(length) ? 1.3f * beam + 0.4f * greater(astern, 0.0f) : 2.2f * beam + 0.05f * astern;
}

// A hump of height 1 and this half-width. Blurring widens and lowers it, so a far wake fades instead of breaking up.
RULE float hump(float offset, float half_width, float blur) {
  const float wider = sqrtf(half_width * half_width + blur * blur), x = offset / wider,
              inside = greater(1 - x * x, 0.0f);
  return inside * inside * half_width / wider;
}

// `here` is the station level with the texel, which is `aside` metres to starboard of it.
RULE float wake_froth(const Stretch& stretch, const Station& here, float aside, float blur) {
  const float length = stretch.length, beam = stretch.beam, out = fabsf(aside);
  const float along = here.astern / length - BOW_RAKE, behind = greater(here.astern - length, 0.0f),
              scale = 0.8f * length + 28;
  const float entry = saturate01(along * 2.4f), side = 0.5f * beam * entry * (1.7f - 0.7f * entry);

  const float thrown = greater(along * length, 0.0f), bow_width = 0.17f * beam + 0.05f * thrown;
  const float bow = hump(out - side - 0.075f * thrown, bow_width, blur) * smoothstep(-0.025f, 0.01f, along) *
                    (0.75f * exponential(-along * 3.2f) + 0.55f) * smoothstep(0.75f * kelvin_reach(length), 0, thrown);
  const float wash =
      hump(out - side, 0.2f * beam, blur) * 0.5f * smoothstep(0, 0.05f, along) * smoothstep(1.1f, 0.85f, along);

  const float width = beam * (0.62f + 0.42f * sqrtf(behind / scale));
  const float core = hump(aside, width, blur) * (0.24f + 0.66f * exponential(-behind / scale));
  const float edges = hump(out - 0.68f * width, 0.3f * width, blur) * 0.24f;
  const float froth = greater(bow, wash) + (core + edges) * smoothstep(0.94f, 1.0f, along + BOW_RAKE);

  const float grain = 0.2f * beam + 0.4f;
  const vec2 streak{aside / grain, here.stamp * 3.2f / grain};
  return froth * here.vigour * (1 + 0.55f * smooth_noise(8, streak) * smoothstep(1.5f * grain, 0.4f * grain, blur));
}

// The pale lane that the screws leave, which is wider than the foam and is seen for longer.
RULE float wake_bubbles(const Stretch& stretch, const Station& here, float aside, float blur) {
  const float behind = greater(here.astern - stretch.length, 0.0f), scale = 0.8f * stretch.length + 28;
  const float lane = hump(aside, stretch.beam * (0.85f + 0.5f * sqrtf(behind / scale)), blur);
  return lane * here.vigour * smoothstep(0.85f, 1.0f, here.astern / stretch.length) *
         (0.25f + 0.5f * exponential(-0.6f * behind / scale));
}

// The slope of the waves along the two arms of the V. They keep pace with the ship.
RULE vec2 kelvin_slope(const Stretch& stretch, const Station& here, float aside, float blur) {
  const float wavelength = 1.25f * sqrtf(stretch.length), astern = greater(here.astern, 0.0f), out = fabsf(aside);
  const float arm = hump(out - 0.3f * stretch.beam - 0.26f * astern, 0.4f * stretch.beam + 0.13f * astern, 0);
  const float height = arm * here.vigour * smoothstep(0, 0.15f * stretch.length, astern) *
                       smoothstep(kelvin_reach(stretch.length), 0, astern) *
                       smoothstep(0.5f * wavelength, 0.15f * wavelength, blur);
  const vec2 travel = here.heading * 0.55f + right_of(here.heading) * copysignf(0.83f, aside);
  return travel * (0.3f * height * sine((0.83f * out - 0.55f * astern) * TAU / wavelength));
}

// Where a texel lies in a stretch.
struct Spot {
  Station here;  // level with it
  float aside;   // m to starboard
  float blur;    // m that it covers, across the wake
  bool inside;
};

// A texel belongs to the stretch whose two cuts it lies between, so neighbours neither overlap nor leave a gap.
RULE Spot spot_in(const WakeMap& map, const Stretch& stretch, const Texel& texel) {
  const Station &front = stretch.front, &back = stretch.back;
  const float past_front = dot(front.place - texel.place, front.heading),
              before_back = dot(texel.place - back.place, back.heading);
  const float share = saturate01(past_front / greater(past_front + before_back, 1e-6f));
  const Station here{mix(front.place, back.place, share), normalise(mix(front.heading, back.heading, share)),
                     mix(front.astern, back.astern, share), mix(front.vigour, back.vigour, share),
                     mix(front.stamp, back.stamp, share)};
  // In a turn the track is an arc, which bulges out from the straight line between the stations.
  const float bulge = 0.5f * share * (1 - share) * (back.astern - front.astern) * cross(back.heading, front.heading);
  const float aside = cross(here.heading, texel.place - here.place) + bulge,
              blur = blur_along(map, texel, right_of(here.heading));
  const bool near = fabsf(aside) <= wake_half_width(stretch.length, stretch.beam, here.astern) + blur;
  return {here, aside, blur, bool((past_front >= 0) & (before_back > 0) & near)};
}

RULE Stir stir_at(const Stretch& stretch, Spot spot) {
  spot.here.vigour = spot.inside ? spot.here.vigour : 0;
  const float froth = wake_froth(stretch, spot.here, spot.aside, spot.blur);
  return {froth, kelvin_slope(stretch, spot.here, spot.aside, spot.blur),
          wake_bubbles(stretch, spot.here, spot.aside, spot.blur) + 0.3f * froth};
}
