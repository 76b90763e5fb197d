"""Games in play and on disk: the journal, what it replays to, and the scorekeeper that writes it."""
