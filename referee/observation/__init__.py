"""What perception saw, as frozen data with no pixels."""
