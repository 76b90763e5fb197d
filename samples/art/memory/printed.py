"""The deck as printed."""

from samples.art.memory.deck import DESIGNS, SIZE_MM, drawing
from samples.art.printing.decks import PrintedDeck, drawn_deck


def printed_deck() -> PrintedDeck:
    return drawn_deck("Twelve pairs", SIZE_MM, 2 * DESIGNS, drawing)
