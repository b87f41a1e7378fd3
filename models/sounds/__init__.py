"""Trains the phrase and thump networks, on synthetic sound alone."""
