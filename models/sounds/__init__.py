"""Trains the two networks of the ears, on synthetic sound alone."""
