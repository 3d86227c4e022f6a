"""The city: citizens, saucers, zombies and soldiers on a map of streets, parks and water."""
