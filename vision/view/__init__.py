"""How the camera sees the table: its framing, its motion, and the times when it sees nothing."""
