"""The sea itself: weather, waves, sky, islands and wakes."""
