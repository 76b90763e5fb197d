"""One table at work: the loop that joins a source to vision, with no web framework."""
