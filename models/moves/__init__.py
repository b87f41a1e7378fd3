"""Fits what follows hands and cards: the table network, and the odds of each move."""
