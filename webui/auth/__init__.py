"""Who gets in, and what they may do. The host is whoever reaches the loopback listener; all others must pair."""
