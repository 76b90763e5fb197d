"""The table over time: which card is which from frame to frame, and which cards the hands hold."""
