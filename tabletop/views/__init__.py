"""Snapshots as JSON, words and pictures, for screens and the command line."""
