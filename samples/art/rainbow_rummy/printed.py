"""The deck as printed."""

from samples.art.printing.decks import PrintedDeck, drawn_deck
from samples.art.rainbow_rummy.deck import CARDS, SIZE_MM, drawing


def printed_deck() -> PrintedDeck:
    return drawn_deck("Rainbow Rummy", SIZE_MM, CARDS, drawing)
