"""Our own decks, drawn by code, and a table simulator with exact truth."""
