"""Players, as a camera above the table sees them: their appearance, their arms and their movements."""
