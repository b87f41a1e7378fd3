"""Pixels in, sightings out. Nothing here knows a rule of the game."""
