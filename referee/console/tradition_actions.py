"""Setting up a tradition of the table's own, and saving it under a name."""
