"""How much of each card is red, yellow, green and blue. `docs/architecture.md` describes the steps."""
