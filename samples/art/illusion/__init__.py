"""Our own Illusion deck, and rows and games of it for the simulator."""
