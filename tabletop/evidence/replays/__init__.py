"""Replays of scrambles: cutting them, keeping them and saving them as clips."""
