"""What every game shares: states and moves, rulebooks, seats, and the observer's interface."""
