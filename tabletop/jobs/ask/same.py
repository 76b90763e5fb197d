"""The question "Are these the same?", of two cards or a whole table."""

from collections.abc import Sequence
from functools import partial
from gettext import NullTranslations
from typing import Literal

import numpy as np

from referee.core.messages import ENGLISH, Message, Plural, sentences
from referee.observation.layout import Card, Layout
from tabletop.advice import CAMOUFLAGE_ADVICE, CARD_ADVICE
from tabletop.jobs.ask.answer import Answer, chosen_cards, evidence_of, too_few_cards
from tabletop.jobs.ask.footage import Footage
from tabletop.marks import GroupMark
from tabletop.views.annotate import annotate
from tabletop.views.evidence_picture import faces_picture
from tabletop.views.layouts import as_json
from tabletop.views.lined_up import LinedUp, upright_face
from tabletop.weights import shipped_reader
from tabletop.wording import fields_of
from vision.core.jpeg import to_jpeg
from vision.matching.legibility import Reading
from vision.matching.matcher import DIFFERENT, SAME

_THUMBNAIL_PX = 128


def are_they_the_same(footage: Footage, card_ids: Sequence[int], language: NullTranslations = ENGLISH) -> Answer:
    """Return the answer for the two cards that were tapped, or with none for all. Raises `NotFound`."""
    if len(footage.layout.cards) < 2:
        return too_few_cards(footage.layout)
    pair = chosen_cards(footage.layout, card_ids)
    return _on_pair(footage, pair[0], pair[1], language) if pair else _on_table(footage, language)


def _on_pair(footage: Footage, first: Card, second: Card, language: NullTranslations) -> Answer:
    verdict, doubt = _verdict(footage, first, second)
    lined_up = LinedUp.of(shipped_reader().matcher, footage.image, (first, second), footage.faces)
    rings = [] if verdict == "same" else lined_up.rings
    if verdict == "same":
        headline = Message("They are the same!")
        reason = Message("Turned the same way, they match all over.")
    elif verdict == "different":
        headline = Message("They are different!")
        reason = (
            Message("Look where they are ringed.") if rings else Message("Look all over, at their colours and shapes.")
        )
    else:
        headline = Message("Too close to call!")
        reason = doubt or Message("Blink between them and decide, or take a photo from closer.")
    draw = partial(faces_picture, [lined_up.first, lined_up.second], rings)
    return Answer(
        headline,
        reason,
        {"pair": {"verdict": verdict, "rings": rings, "aspect": lined_up.aspect}},
        {
            "first": lambda: to_jpeg(lined_up.first),
            "second": lambda: to_jpeg(lined_up.second),
            "evidence": evidence_of(headline, reason, draw, language),
        },
    )


def _verdict(
    footage: Footage, first: Card, second: Card
) -> tuple[Literal["same", "different", "unsure"], Message | None]:
    """Return the verdict, which never contradicts the whole table's, and what kept it from being sure."""
    layout = footage.layout
    faces = footage.faces[first.id], footage.faces[second.id]
    if layout.group_of((first.id, second.id)):
        return "same", None
    if doubt := first.unsure or second.unsure:
        return "unsure", CARD_ADVICE[doubt]
    if any(Reading(face).plain for face in faces):
        return "unsure", Message("A card has no pattern that I can compare. Blink between them and decide.")
    odds = shipped_reader().matcher.odds(*faces)
    if DIFFERENT < odds <= SAME or any({first.id, second.id} == set(pair) for pair in layout.maybe):
        return "unsure", None
    return "same" if odds > SAME else "different", None


def _on_table(footage: Footage, language: NullTranslations) -> Answer:
    layout = footage.layout
    headline, reason = _summary(layout)
    marks = [fields_of(GroupMark(index), "colour", "symbol") for index in range(len(layout.groups))]

    def thumbnail(card: Card) -> bytes:
        return to_jpeg(upright_face(footage.image, np.array(card.corners), _THUMBNAIL_PX))

    pictures = {f"card-{card.id}": partial(thumbnail, card) for card in layout.cards}
    evidence = evidence_of(headline, reason, partial(annotate, footage.image, layout), language)
    return Answer(headline, reason, {"table": {**as_json(layout), "marks": marks}}, {**pictures, "evidence": evidence})


def _summary(layout: Layout) -> tuple[Message, Message]:
    """Return a headline and its reason. "No matches" is said only where every card was read, and told apart."""
    doubts = [card.unsure for card in layout.cards if card.unsure]
    undecided = len(layout.maybe)
    if layout.groups:
        headline: Message = Plural("{count} match", "{count} matches", len(layout.groups))
    elif undecided:
        headline = Plural("{count} pair may match", "{count} pairs may match", undecided)
    else:
        headline = Message("I cannot read every card") if doubts else Message("No matches")
    more = Plural("{count} more pair is too close to call.", "{count} more pairs are too close to call.", undecided)
    return headline, sentences(
        Plural("I found {count} card.", "I found {count} cards.", len(layout.cards)),
        more if layout.groups and undecided else None,
        None
        if layout.groups or undecided or doubts
        else Message("If an outline is wrong, lay the cards further apart."),
        CARD_ADVICE[max(doubts, key=doubts.count)] if doubts else None,
        CAMOUFLAGE_ADVICE if layout.camouflaged else None,
    )
