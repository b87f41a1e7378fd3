"""A live, typed or practice game wired to its devices, and the check of those devices."""
