"""Spray: cans of paint around a sheet of paper, with every particle flown and blended in order."""
