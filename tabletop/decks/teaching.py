"""The dashboard's teaching: the last few batches, kept until their cards have been named."""

import io
import secrets
import threading
from typing import Any

from tabletop.decks.batch import Batch
from tabletop.decks.deck import Deck, DeckError
from tabletop.decks.store import DeckStore, NoSuchDeck
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.wording import to_builtins
from vision.core.frame import Frame
from vision.core.photos import decode_photo, fitted, to_jpeg
from vision.view.framing import Framing

_MOST_LESSONS = 6
_SHOWN_PX = 1280


class Teaching:
    """For any thread."""

    def __init__(self, decks: DeckStore, camera: CameraSettingsFile) -> None:
        self._decks, self._camera, self._lock = decks, camera, threading.Lock()
        self._lessons: dict[str, tuple[Batch, bytes, dict[str, Framing] | None]] = {}
        """Each with its picture and, if the camera took that, the framings of the time."""

    def look(self, deck_id: str, picture: Frame | bytes) -> dict[str, Any]:
        """At a frame, or at a photo's file, which may raise `PhotoError`."""
        deck = self._teachable(deck_id)
        frame = Frame(decode_photo(io.BytesIO(picture)), 0) if isinstance(picture, bytes) else picture
        lesson, lesson_id, image = Batch.of(frame, deck), secrets.token_hex(6), frame.blanked()
        framings = None if isinstance(picture, bytes) else self._camera.current.framings
        kept = lesson, to_jpeg(fitted(image, _SHOWN_PX)), framings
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
        self._decks.teach(deck_id, lesson.pictures(cards, self._teachable(deck_id).spelt(typed)))

    def _teachable(self, deck_id: str) -> Deck:
        if not self._camera.current.store_pictures:
            raise DeckError(
                'teaching keeps a picture of each card, and "Store no pictures" is on under Set-up, Privacy'
            )
        return self._decks.deck(deck_id)

    def _lesson(self, lesson_id: str, cards: list[int]) -> tuple[Batch, bytes]:
        kept = self._lessons.get(lesson_id)
        if kept is None or kept[2] not in (None, self._camera.current.framings):
            raise NoSuchDeck("That batch is too old. Lay its cards out again.")
        if not all(0 <= index < len(kept[0].cards) for index in cards):
            raise DeckError("that batch has no such card")
        return kept[:2]


def described(deck_id: str, deck: Deck, *, in_use: bool) -> dict[str, Any]:
    """Programs rely on these fields: add, but never change."""
    vocabulary = deck.vocabulary
    return {
        "id": deck_id,
        "name": deck.name,
        "game": deck.game,
        "in_use": in_use,
        "colours": deck.colours,
        "traits": to_builtins(vocabulary.traits) if vocabulary else [],
        "others": vocabulary.others if vocabulary else [],
        "pictures": [{"id": picture.id, "label": deck.spelt(picture.label)} for picture in deck.pictures],
    }
