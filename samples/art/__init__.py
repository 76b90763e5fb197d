"""The decks that ship, one folder for each game."""
