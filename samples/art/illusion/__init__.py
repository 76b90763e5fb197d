"""Our own Illusion deck."""
