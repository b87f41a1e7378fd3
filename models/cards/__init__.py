"""Renders cards and trains the card networks. See models/README.md."""
