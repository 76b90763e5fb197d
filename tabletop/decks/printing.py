"""Our decks, for the dashboard's Print buttons."""

import threading

from samples.art.printing.layout import PAPERS

__all__ = ["PAPERS", "pdf"]
_DRAWING = threading.Lock()  # a second click waits for the first, and gets its result


def pdf(game: str, paper: str) -> bytes:
    """Return our deck of a game, ready to print."""
    from samples.art.printing.pdf import deck_pdf  # start-up need not wait for the PDF library

    with _DRAWING:
        return deck_pdf(game, paper)
