"""Seeded recipes that rebuild the weights. They need the `train` dependency group."""
