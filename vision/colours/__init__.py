"""How much of each card is red, yellow, green and blue. `meter.py` puts the steps together."""
