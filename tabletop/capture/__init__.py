"""Sources at work: opening them, framing their pictures, and running perception on those."""
