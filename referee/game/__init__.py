"""An evening in progress: its session, what the table may tell it, and what it announces."""
