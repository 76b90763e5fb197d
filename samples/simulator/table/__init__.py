"""The table simulator: things on a surface, under a lamp, before a camera."""
