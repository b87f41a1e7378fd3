"""A referee for the card game Mao. The public surface is listed in docs/architecture.md."""
