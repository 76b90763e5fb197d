"""The data folder, and the format of each file in it."""
