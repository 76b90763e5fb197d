"""Decks: their files, the family's own, ours, and teaching new ones."""
