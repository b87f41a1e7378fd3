"""Sightings and hearings in, game events out. This is the only part that deals in doubt."""
