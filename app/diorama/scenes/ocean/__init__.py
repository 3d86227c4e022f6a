"""A sea with islands, and a fleet to command on it."""
