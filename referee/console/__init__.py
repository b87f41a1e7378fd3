"""The table console: a local page for the host and the players. It holds no game logic."""
