"""Arms and hands: `detector` finds them, `tracker` follows them, and `contacts` times their landings."""
