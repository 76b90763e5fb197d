"""The trainer: children's profiles, their rounds of drills on a screen or at the table, and their progress."""
