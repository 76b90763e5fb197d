"""Simulated tables and games of Illusion."""
