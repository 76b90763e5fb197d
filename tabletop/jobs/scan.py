"""What `scan` makes of one photo, for each game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from referee.core.messages import all_of
from referee.core.vocabulary import BACK
from referee.games.illusion.order import Order, close_steps
from referee.games.illusion.reading import RowReading, read_row
from referee.games.registry import RULEBOOKS, rulebook
from referee.observation.colours import Colour, Measure
from referee.observation.layout import Card, Doubt, Layout
from referee.observation.observation import Need
from referee.observation.table import TableState
from tabletop.advice import MEASURING_ADVICE
from tabletop.decks.deck import Deck
from tabletop.decks.ours import our_examples
from tabletop.views.annotate import annotate, annotate_row
from tabletop.views.layouts import in_words, surface_in_words
from tabletop.weights import namer_of, shipped_colour_tracker, shipped_reader
from tabletop.wording import counted
from vision.core.frame import Frame
from vision.matching.faces import Face
from vision.recognition.namer import Namer
from vision.tracking.cards import CardTracker


@dataclass(frozen=True, kw_only=True)
class MeasuredCard(Card):
    """A card with its colours."""

    colours: dict[Colour, float]
    """Percents of its face."""
    errors: dict[Colour, float]
    """Each percent is right within its error 95% of the time."""
    arrow: Colour | None
    """Its colour, if it is an arrow card."""


@dataclass(frozen=True)
class MeasuredRow:
    """Illusion's row, by its cards' ids, and whether their shares of one colour rise along it."""

    colour: Colour
    arrow: int
    cards: tuple[int, ...]
    """From the arrow outward."""
    verdict: Order


@dataclass(frozen=True, kw_only=True)
class MeasuredLayout(Layout):
    """The cards in one picture with their colours, and their row if there is an arrow."""

    cards: tuple[MeasuredCard, ...]
    row: MeasuredRow | None


@dataclass(frozen=True, kw_only=True)
class SidedCard(Card):
    """A card of a game in which most lie face down."""

    face_up: bool
    """False if it shows the face that most cards share."""


@dataclass(frozen=True)
class Scan:
    """One photo's result, for programs, for the terminal and as a picture."""

    layout: Layout
    """Its fields are those of `--json`. Programs rely on them: add, but never change."""
    words: list[str]
    """A headline, and the details."""
    picture: Callable[[], np.ndarray]


def _twins(image: np.ndarray, namer: Namer | None = None) -> Scan:
    layout = shipped_reader().read(image, namer)
    return Scan(layout, in_words(layout, named=namer is not None), partial(annotate, image, layout))


def _sides(image: np.ndarray, namer: Namer | None = None) -> Scan:
    tracker = CardTracker(shipped_reader(), Need.TWINS | Need.BACKS)
    layout = tracker.update(Frame(image, 0)).layout
    faces = {card: each.reading.face for card, each in tracker.sightings.items()}
    cards = tuple(
        SidedCard(
            card.id,
            card.corners,
            namer.label(faces[card.id]) if namer else None,
            card.unsure,
            face_up=card.label != BACK,
        )
        for card in layout.cards
    )
    layout = replace(layout, cards=cards)
    headline, *details = in_words(layout, named=namer is not None)
    face_up = [card.id for card in cards if card.face_up]
    sides = f"face up: {'card' if len(face_up) == 1 else 'cards'} {all_of(face_up)}" if face_up else "none is face up"
    shown = replace(layout, cards=tuple(card for card in cards if card.face_up))
    return Scan(layout, [headline, *[sides] * bool(cards), *details], partial(annotate, image, shown))


def _colours(image: np.ndarray, namer: Namer | None = None) -> Scan:
    table = shipped_colour_tracker().update(Frame(image, 0))
    reading = read_row(table)
    cards = tuple(
        _measured(
            card, table.measures[card.id], namer.label(Face.cut(image, np.array(card.corners))) if namer else None
        )
        for card in table.layout.cards
    )
    row = None
    if reading:
        ids = tuple(card.id for card in reading.row.cards)
        row = MeasuredRow(reading.colour, reading.row.arrow.id, ids, reading.order)
    layout = MeasuredLayout(**{**vars(table.layout), "cards": cards}, row=row)
    words = _row_in_words(table, reading) + surface_in_words(layout)
    return Scan(layout, words, partial(annotate_row, image, table, reading))


def _measured(card: Card, measure: Measure, label: str | None) -> MeasuredCard:
    return MeasuredCard(
        id=card.id,
        corners=card.corners,
        label=label,
        unsure=measure.doubt,
        colours={colour: share.percent for colour, share in measure.shares.items()},
        errors={colour: share.error_percent for colour, share in measure.shares.items()},
        arrow=measure.arrow.colour if measure.arrow else None,
    )


def _row_in_words(table: TableState, reading: RowReading | None) -> list[str]:
    if not table.layout.cards:
        return ["no cards found"]
    lines = [_verdict(table, reading) if reading else f"{counted(len(table.layout.cards), 'card')}, and no arrow"]
    for card in reading.row.cards if reading else table.layout.cards:
        measure = table.measures[card.id]
        shares = (f"{colour} {s.percent:.1f} ±{s.error_percent:.1f}" for colour, s in measure.shares.items())
        if measure.doubt == Doubt.BACK:
            lines.append(f"card {card.id} {MEASURING_ADVICE[Doubt.BACK]}")
            continue
        advice = f" (it {MEASURING_ADVICE[measure.doubt]})" if measure.doubt else ""
        lines.append(f"card {card.id}: {', '.join(shares)}{advice}")
    return lines


def _verdict(table: TableState, reading: RowReading) -> str:
    ids = [card.id for card in reading.row.cards]
    row = f"a {reading.colour} row of {counted(len(ids), 'card')}"
    if reading.order == Order.IN_ORDER:
        return f"{row}, in order"
    if drop := reading.drop:
        return f"{row}, out of order: card {ids[drop[1]]} has less {reading.colour} than card {ids[drop[0]]}"
    if not reading.row.whole:
        return f"{row}, too close to call: it may have a card more, so close its gaps and clear its ends"
    if backs := [card for card in ids if table.measures[card].doubt == Doubt.BACK]:
        return f"{row}, which cannot be called: the front of card {all_of(backs)} does not show"
    close = dict.fromkeys(ids[place] for step in close_steps(reading.shares) for place in step)
    return f"{row}, too close to call: turn over cards {all_of(close)}"


_SCANS_BY_NEED = {Need.COLOURS: _colours, Need.BACKS: _sides}
SCANS = {
    name: next((scan for need, scan in _SCANS_BY_NEED.items() if need in book.observer.needs), _twins)
    for name, book in RULEBOOKS.items()
}


def namer_for(game: str | None, deck: Deck | None) -> Namer | None:
    """Return a namer by the `deck`, or else by ours if the game's cards have names."""
    if deck:
        return namer_of([picture.example for picture in deck.pictures])
    return namer_of(our_examples(game), whole=True) if game and rulebook(game).vocabulary else None
