"""Tanks: an exact integer shooting game, solved on the device and played back."""
