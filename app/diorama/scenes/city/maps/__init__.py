"""From a map file to the fields that walkers steer by. `atlas.open_map` is the way in."""
