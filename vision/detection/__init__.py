"""A picture to the outlines of its cards."""
