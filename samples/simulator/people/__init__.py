"""Players, as a camera above the table sees them: their looks, their arms and their movements."""
