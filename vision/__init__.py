"""Pixels to `Layout`. Knows no game's rules. Pictures are (h, w, 3) uint8 BGR."""
