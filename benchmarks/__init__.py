"""Measurements of accuracy and speed. `docs/figures.md` has their commands and results."""
