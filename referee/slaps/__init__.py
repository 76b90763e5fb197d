"""Who was first, and whose hands they are, for any game."""
