"""Frames, photos, geometry and networks, which every other part uses."""
