"""Our decks on paper: line art that is sharp at any size, and the PDF of each deck."""
