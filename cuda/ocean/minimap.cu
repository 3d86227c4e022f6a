// Paints the minimap: the chart when its window moves, and the ships over a copy of that each frame.
#include "draw.cuh"
#include "ocean/fleet.cuh"
#include "ocean/islands.cuh"

// The square of sea that the map shows. +x is to the right, and +z down.
SHARED struct Window {
  vec2 corner;   // m, the least x and z
  float metres;  // to a texel
  int texels;    // along a side
};

RULE vec3 deep_water() { return {0.05f, 0.13f, 0.22f}; }

KERNEL paint_chart(i64 texel, const Chart& chart, Window window, u32* colours) {
  const vec2 place = window.corner + vec2{texel % window.texels + 0.5f, texel / window.texels + 0.5f} * window.metres;
  const float shore = shore_distance(chart, place), edge = lesser(window.metres, 150.0f);
  const vec3 water = mix(vec3{0.1f, 0.33f, 0.4f}, deep_water(), smoothstep(0, 300, shore));
  const vec3 land = mix(vec3{0.74f, 0.69f, 0.5f}, vec3{0.3f, 0.45f, 0.27f}, smoothstep(0, -110, shore));
  colours[texel] = pack_colour(mix(water, land, smoothstep(edge, -edge, shore)), 0.94f);
}

// Opacity is a colour's top byte, so the greatest colour puts the selection over other ships, and those over the chart.
// Ships lie about `spacing` metres apart. They fade into the water as that nears a texel, or they would be mere noise.
KERNEL paint_ships(i64 ship, const Fleet& fleet, Window window, float spacing, const vec3* type_colours, vec3 accent,
                   u32* colours) {
  const vec2 centre = (fleet.position[ship] - window.corner) * (1 / window.metres);
  const bool selected = fleet.selected[ship];
  const vec3 own = mix(deep_water(), type_colours[fleet.type[ship]], saturate01(0.16f * spacing / window.metres));
  const u32 colour = selected ? pack_colour(accent) : pack_colour(own, 0.98f);
  const float crowding = fleet.count > 50 ? 0.65f : 1;
  const float size = (75 + 0.1f * type_of(fleet, ship).length) * crowding / window.metres;
  const float radius = greater(size + selected, selected ? 3.0f : 0.5f);
  for (int y = greater(int(centre.y - radius), 0); y < lesser(int(centre.y + radius) + 1, window.texels); ++y)
    for (int x = greater(int(centre.x - radius), 0); x < lesser(int(centre.x + radius) + 1, window.texels); ++x)
      if (length(vec2{x + 0.5f, y + 0.5f} - centre) <= radius) atomic_max(colours + y * window.texels + x, colour);
}
