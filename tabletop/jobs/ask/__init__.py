"""Asking the referee: one dispute, settled from a photo or a film, with no game."""
