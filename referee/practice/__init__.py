"""Learning Mao by feedback alone: a game against bots, a curriculum, and progress."""
