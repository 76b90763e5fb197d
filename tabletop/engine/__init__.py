"""The one owner of the game, the seats and the rulings. Start at `engine.py`."""
