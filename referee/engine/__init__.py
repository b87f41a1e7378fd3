"""The pure engine: a ruleset and events in, rulings out. It has no clock, thread or file."""
