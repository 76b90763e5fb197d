"""Our own Rainbow Rummy-style deck."""
