"""A table in software: a script goes in, and the pictures and sound of a game come out."""
