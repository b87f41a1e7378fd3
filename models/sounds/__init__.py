"""Trains the phrase, thump and words networks."""
