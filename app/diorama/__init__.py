"""Diorama: four GPU simulations in one OpenGL window."""
