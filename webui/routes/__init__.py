"""A blueprint for each concern."""
