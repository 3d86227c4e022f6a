"""The main loop, the clock, the key table and scene switching."""
