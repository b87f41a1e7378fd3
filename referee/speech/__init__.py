"""Sound in, hearings out. Nothing here knows how the game is played."""
