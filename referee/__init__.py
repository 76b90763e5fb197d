"""The games, on the standard library alone."""
