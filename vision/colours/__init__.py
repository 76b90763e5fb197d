"""How much of each card is red, yellow, green and blue. `docs/dev/vision.md` describes the steps."""
