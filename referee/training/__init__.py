"""Learning Mao by feedback alone: bots, practice games, progress and secret rules."""
