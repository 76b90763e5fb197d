"""Reports of wrong rulings: what is held for one, and its file."""
