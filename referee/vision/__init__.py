"""Pixels in, sightings out. Nothing here knows a rule of the game.

Start at `watcher.py`, which takes each frame, and `tracker.py`, which follows the pile.

    index      the rank and suit printed in a card's corner (`indices.py`)
    face       one card, seen by one index, or "whole" if by two opposite ones (`faces.py`)
    pips       what a face shows between its indices, a court's picture included (`card_odds.py`)
    landmark   an index that lies still in one place (`landmarks.py`)
    detail     a high-pass filtered picture, which lighting hardly changes (`comparison.py`)
    zone       the box in the frame that holds the pile or the stock
    small      a frame scaled down, in which motion is followed
    place      a position in a picture, as the complex number x + iy
    bearing    a direction from the pile, in degrees clockwise from the top of the picture
    flip       the first card of a round, which the dealer turns face up
"""
