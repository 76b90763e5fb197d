"""What all drills share. Each game's own are in its `drills.py`, and its guided game in its `coach.py`."""
