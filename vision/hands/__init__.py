"""Arms and hands: finding them, following them, and timing their landings."""
