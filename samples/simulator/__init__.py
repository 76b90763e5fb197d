"""Scenes, hands and players, drawn with their truth, for the demo, tests and training."""
