"""Names a face by the pictures of a deck."""
