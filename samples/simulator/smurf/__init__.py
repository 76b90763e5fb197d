"""Simulated tables and games of the Smurf card game."""
