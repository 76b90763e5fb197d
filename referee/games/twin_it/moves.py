"""What can happen in Twin It! In teams, a team's name stands for two of its members."""

from referee.core.game import Move
from referee.games.twin_it.cards import Design, TwinCard

_ANY_TWO = (TwinCard(), TwinCard())


class Flip(Move):
    """A player turns their top card onto the table."""

    kind = "flip"
    routine = True
    by: str
    face: Design = None
    """What the card shows on the table."""
    top: Design = None
    """What the pile shows now."""


class ShowFaces(Move):
    """Names faces that were not known, such as a pile's new top or a card that was turned over."""

    kind = "show"
    routine = True
    cards: tuple[TwinCard, ...]


class Claim(Move):
    """One player has a hand on each of two cards."""

    kind = "claim"
    by: str
    cards: tuple[TwinCard, TwinCard] = _ANY_TWO
    taken: bool = False
    """It is known from who took the cards, and not from the slap."""


class Scramble(Move):
    """Several players' hands are on two cards."""

    kind = "scramble"
    hands: tuple[tuple[str, ...], tuple[str, ...]]
    """Whose hands lie on each card, from underneath."""
    cards: tuple[TwinCard, TwinCard] = _ANY_TWO


class Split(Move):
    """Two rivals hold one card each, and nobody said who."""

    kind = "split"
    cards: tuple[TwinCard, TwinCard] = _ANY_TWO


class Mistake(Move):
    """A player slapped two cards that they may not claim."""

    kind = "mistake"
    by: str


class Stalemate(Move):
    """The players say that every pile is empty and nothing matches."""

    kind = "stalemate"


class Start(Move):
    """The minute begins."""

    kind = "start"


class Bell(Move):
    """The minute is over."""

    kind = "bell"


class SetAside(Move):
    """A group of cards is counted into a scoring area."""

    kind = "set-aside"
    routine = True
    group: tuple[Design, ...]
    by: str | None = None


class TakeOut(Move):
    """A group leaves a scoring area, to be tidied."""

    kind = "take-out"
    routine = True
    group: tuple[Design, ...]
    by: str | None = None


class Finish(Move):
    """Everything has been counted."""

    kind = "finish"
