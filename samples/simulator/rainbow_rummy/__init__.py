"""Simulated tables and games of Rainbow Rummy."""
