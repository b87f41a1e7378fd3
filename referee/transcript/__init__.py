"""The journal of an evening, and what is made from it."""
