// Asks the city's senses what each person would find.
#include "city/senses.cuh"
#include "city/walking.cuh"

KERNEL find_nearest(i64 slot, const Senses& senses, const Grid& grid, const People& people, Kind kind, float sight, int* ids) {
  const Nearest nearest = nearest_of(kind, people.places[slot], sight, senses, grid, people);
  ids[people.persons[slot].id] = nearest.slot == NOBODY ? -1 : nearest.id;
}

KERNEL find_density(i64 slot, const Grid& grid, const People& people, float* densities) {
  const u32 id = people.persons[slot].id;
  densities[id] = company_at(grid, people.places, people.places[slot], {1, 0}, id).density;
}
