"""Measurements of accuracy and speed. `docs/dev/figures.md` has their commands and results."""
