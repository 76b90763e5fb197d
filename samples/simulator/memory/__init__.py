"""Simulated games of Memory."""
