"""The camera as referee: its settings, its seats, and what becomes of its calls."""
