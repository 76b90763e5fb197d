"""Our own Twin It!-style deck."""
