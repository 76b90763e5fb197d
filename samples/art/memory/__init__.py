"""Our deck for Memory."""
