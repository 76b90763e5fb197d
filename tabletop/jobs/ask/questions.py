"""Which question fits a photo or a film, and its answer."""

from dataclasses import replace
from gettext import NullTranslations
from typing import Literal

from msgspec import Struct

from referee.core.messages import ENGLISH
from referee.observation.colours import Colour
from tabletop.jobs.ask.answer import Answer
from tabletop.jobs.ask.first import who_was_first
from tabletop.jobs.ask.footage import Footage
from tabletop.jobs.ask.in_order import is_it_in_order, shows_colour_cards
from tabletop.jobs.ask.same import are_they_the_same
from vision.core.arrays import fitted
from vision.core.jpeg import to_jpeg

QuestionName = Literal["same", "order", "first"]
_SHOWN_PX = 1600  # more is sharper under a pinch, and slower to reach a phone; so is more quality
_SHOWN_QUALITY = 85


class Query(Struct, frozen=True):
    """What the asker has chosen. The referee chooses the rest."""

    question: QuestionName | None = None
    first: int | None = None
    second: int | None = None
    """The ids of two cards that were tapped."""
    colour: Colour | None = None


def fitting_question(footage: Footage) -> QuestionName:
    """Return the likeliest. No two of Illusion's cards are alike, so two that may be are asked about as twins."""
    if footage.races is not None:
        return "first"
    may_be_twins = len(footage.layout.cards) == 2 and (footage.layout.groups or footage.layout.maybe)
    return "order" if shows_colour_cards(footage.colours) and not may_be_twins else "same"


def answer_to(footage: Footage, query: Query, language: NullTranslations = ENGLISH) -> Answer:
    """Return the answer, with its `question` among the fields and the `photo` among the pictures. It is quick."""
    question = query.question or fitting_question(footage)
    card_ids = [card for card in (query.first, query.second) if card is not None]
    if question == "same":
        answer = are_they_the_same(footage, card_ids, language)
    elif question == "order":
        answer = is_it_in_order(footage.colours, footage.measured, card_ids, query.colour, language)
    else:
        answer = who_was_first(footage, language)
    pictures = {**answer.pictures, "photo": lambda: to_jpeg(fitted(footage.image, _SHOWN_PX), _SHOWN_QUALITY)}
    return replace(answer, fields={**answer.fields, "question": question}, pictures=pictures)
