"""How the city is shown. guide, looks, watching and those that build from the map need no GL."""
