"""The pictures behind rulings: replays and reports."""
