"""Reports of wrong rulings: what is held for one, its file, and playing it again."""
