"""The deck as printed."""

from samples.art.printing.decks import PrintedDeck, drawn_deck
from samples.art.smurf.deck import CARDS, SIZE_MM, drawing


def printed_deck() -> PrintedDeck:
    return drawn_deck("Cat, Mouse, Elephant, Dragon", SIZE_MM, CARDS, drawing)
