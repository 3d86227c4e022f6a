"""Diorama: four GPU simulations in one OpenGL window."""

__version__ = "0.1.0"
