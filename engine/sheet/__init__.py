"""A character, and what derives from it."""
