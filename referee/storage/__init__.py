"""The user's files: reading and writing them, downloads, and the table profile."""
