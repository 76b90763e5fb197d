"""The question "Is this row in order?", of an Illusion row, or of two cards and a colour."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from gettext import NullTranslations

from referee.core.messages import ENGLISH, Message, all_of, sentences
from referee.games.illusion.order import Order, close_steps, surely_more
from referee.games.illusion.reading import RowReading, read_row
from referee.observation.colours import Colour, Measure
from referee.observation.layout import Card, Doubt
from referee.observation.table import TableState
from tabletop.advice import CARD_ADVICE
from tabletop.jobs.ask.answer import Answer, chosen_cards, evidence_of, too_few_cards
from tabletop.views.evidence_picture import shares_picture
from tabletop.views.layouts import as_json
from vision.colours.pictures import MeasuredPictures

_LEAST_INK_PERCENT = 2  # with less, an ink does not show
_OBLONG = 1.3  # length over width: a colour card's is 1.55, and lower takes a square seen from the side for one
_COLOURS = dict(zip(Colour, (Message("red"), Message("yellow"), Message("green"), Message("blue")), strict=True))


@dataclass(frozen=True)
class _Finding:
    """What is said of some cards."""

    headline: Message
    reason: Message
    marked: Sequence[int] = ()
    """The places of those that it rests on."""


def shows_colour_cards(table: TableState) -> bool:
    """Return whether it holds an arrow with its row, or two oblong cards that are printed in the four inks."""
    if reading := _row(table):
        return 2 * sum(map(_is_inked, reading.faces)) >= len(reading.faces)
    return len(table.cards) == 2 and all(
        _is_oblong(card) and _is_inked(table.measures[card.id]) for card in table.cards
    )


def is_it_in_order(
    table: TableState,
    measured: MeasuredPictures,
    card_ids: Sequence[int],
    colour: Colour | None,
    language: NullTranslations = ENGLISH,
) -> Answer:
    """Return the answer for the two cards that were tapped, or else the row. The `colour` outranks the arrow's."""
    if len(table.cards) < 2:
        return too_few_cards(table.layout)
    reading = _row(table)
    colour = colour or (reading.colour if reading else None)
    cards = reading.row.cards if reading and not card_ids else chosen_cards(table.layout, card_ids)
    fields = {"table": {**as_json(table.layout), "marks": []}, "numbered": [card.id for card in cards]}
    if not cards:
        advice = Message("Take the photo again with the arrow in it, or tap two cards to compare them.")
        return Answer(Message("I see no row with an arrow"), advice, fields)
    if colour is None:
        return Answer(Message("Which colour?"), Message("I will say which card has more of it."), fields)
    faces = [table.measures[card.id] for card in cards]
    found = _on_row(replace(reading, colour=colour)) if reading and not card_ids else _on_pair(faces, colour)
    shares = [
        {
            "percent": face.shares[colour].percent,
            "error": face.shares[colour].error_percent,
            "back": face.doubt == Doubt.BACK,
            "marked": place in found.marked,
        }
        for place, face in enumerate(faces)
    ]
    pictures = {f"front-{place}": partial(measured.jpeg, face, None) for place, face in enumerate(faces)}
    pictures |= {f"masked-{place}": partial(measured.jpeg, face, colour) for place, face in enumerate(faces)}
    draw = partial(shares_picture, faces, measured, colour, found.marked)
    evidence = evidence_of(found.headline, found.reason, draw, language)
    fields |= {"colour": colour, "shares": shares}
    return Answer(found.headline, found.reason, fields, {**pictures, "evidence": evidence})


def _row(table: TableState) -> RowReading | None:
    reading = read_row(table)
    return reading if reading and len(reading.faces) > 1 else None


def _is_oblong(card: Card) -> bool:
    short_px, long_px = sorted(math.dist(card.corners[1], card.corners[end]) for end in (0, 2))
    return long_px > _OBLONG * short_px


def _is_inked(face: Measure) -> bool:
    return sum(share.percent > _LEAST_INK_PERCENT for share in face.shares.values()) > 2


def _on_row(reading: RowReading) -> _Finding:
    colour = _COLOURS[reading.colour]
    if reading.order == Order.IN_ORDER:
        rises = Message("The {colour} goes up from the arrow to the last card.", colour=colour)
        return _Finding(Message("The row is in order!"), rises)
    if drop := reading.drop:
        falls = Message(
            "Card {later} has less {colour} than card {earlier}.", colour=colour, earlier=drop[0] + 1, later=drop[1] + 1
        )
        return _Finding(Message("The row is out of order!"), falls, drop)
    if not reading.row.whole:
        missed = Message("I may have missed a card. Close the row's gaps, clear its ends, and take the photo again.")
        return _Finding(Message("I cannot call this row"), missed)
    return _too_close(reading.faces, sorted({place for step in close_steps(reading.shares) for place in step}))


def _on_pair(faces: Sequence[Measure], colour: Colour) -> _Finding:
    shares = [face.shares[colour] for face in faces]
    more = int(shares[1].percent > shares[0].percent)
    if not surely_more(shares[more], shares[1 - more]):
        return _too_close(faces, (0, 1))
    figures = Message(
        "It covers {high:.1f}% of that card, and {low:.1f}% of the other.",
        high=shares[more].percent,
        low=shares[1 - more].percent,
    )
    headline = Message("Card {number} has more {colour}!", number=more + 1, colour=_COLOURS[colour])
    return _Finding(headline, figures, (more,))


def _too_close(faces: Sequence[Measure], places: Sequence[int]) -> _Finding:
    doubt = next(filter(None, (faces[place].doubt for place in places)), None)
    turn = Message("Turn over cards {numbers}, and read their backs.", numbers=all_of(place + 1 for place in places))
    return _Finding(Message("Too close to call!"), sentences(turn, CARD_ADVICE[doubt] if doubt else None), places)
