"""The dashboard's teaching: the last few batches, kept until their cards have been named."""

import io
import secrets
import threading
from typing import Any

import cv2
import numpy as np
from msgspec import to_builtins

from tabletop.decks.cupboard import Cupboard, NoSuchDeck
from tabletop.decks.deck import Deck, DeckError
from tabletop.decks.lesson import Lesson
from vision.photos import decode_photo, to_jpeg

_MOST_LESSONS = 6
_SHOWN_PX = 1280


class School:
    """For any thread."""

    def __init__(self, cupboard: Cupboard) -> None:
        self._cupboard, self._lock = cupboard, threading.Lock()
        self._lessons: dict[str, tuple[Lesson, bytes]] = {}

    def look(self, deck_id: str, picture: np.ndarray | bytes) -> dict[str, Any]:
        """At a frame, or at a photo's file, which may raise `PhotoError`."""
        deck = self._cupboard.deck(deck_id)
        image = decode_photo(io.BytesIO(picture)) if isinstance(picture, bytes) else picture
        lesson, lesson_id, scale = Lesson.of(image, deck), secrets.token_hex(6), min(_SHOWN_PX / max(image.shape), 1)
        size = max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1)
        kept = lesson, to_jpeg(cv2.resize(image, size, interpolation=cv2.INTER_AREA))
        with self._lock:
            self._lessons = dict([*self._lessons.items(), (lesson_id, kept)][-_MOST_LESSONS:])
        return {
            "id": lesson_id,
            "width": image.shape[1],
            "height": image.shape[0],
            "cards": [{"corners": card.corners, "unsure": card.doubt} for card in lesson.cards],
            "groups": to_builtins(lesson.groups),
        }

    def table(self, lesson_id: str) -> bytes:
        return self._lesson(lesson_id, [])[1]

    def card(self, lesson_id: str, index: int) -> bytes:
        return self._lesson(lesson_id, [index])[0].cards[index].picture.content

    def name(self, deck_id: str, lesson_id: str, cards: list[int], typed: str) -> None:
        """Stored at once. Naming the same cards again corrects them."""
        lesson = self._lesson(lesson_id, cards)[0]
        self._cupboard.teach(deck_id, lesson.pictures(cards, self._cupboard.deck(deck_id).spelt(typed)))

    def _lesson(self, lesson_id: str, cards: list[int]) -> tuple[Lesson, bytes]:
        if (kept := self._lessons.get(lesson_id)) is None:
            raise NoSuchDeck("That batch is too old. Lay its cards out again.")
        if not all(0 <= index < len(kept[0].cards) for index in cards):
            raise DeckError("that batch has no such card")
        return kept


def described(deck_id: str, deck: Deck) -> dict[str, Any]:
    """Programs rely on these fields: add, but never change."""
    vocabulary = deck.vocabulary
    return {
        "id": deck_id,
        "name": deck.name,
        "game": deck.game,
        "colours": deck.colours,
        "traits": to_builtins(vocabulary.traits) if vocabulary else [],
        "others": vocabulary.others if vocabulary else [],
        "pictures": [{"id": picture.id, "label": deck.spelt(picture.label)} for picture in deck.pictures],
    }
