"""Two faces to a verdict, and many faces to groups of twins."""
