"""The dashboard's teaching: the last few batches, kept until their cards have been named. JSON calls one a lesson."""

import io
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from referee.core.messages import Message
from tabletop.decks.batch import Batch, CardGroup
from tabletop.decks.deck import Deck, DeckError
from tabletop.decks.store import DeckStore
from tabletop.errors import NotFound
from tabletop.storage.camera_settings import CameraSettingsFile
from vision.core.arrays import fitted
from vision.core.frame import Frame
from vision.core.jpeg import to_jpeg
from vision.core.photos import decode_photo
from vision.view.framing import Framing

_MOST_BATCHES = 6  # more serves more tabs at once, and holds more pictures
_SHOWN_PX = 1280


@dataclass(frozen=True)
class KeptBatch:
    """A batch, with the picture in which it was found."""

    batch: Batch
    jpeg: bytes
    framings: dict[str, Framing] | None
    """Those that held when the camera took it, or None for a photo. It is not shown once they have changed."""


class Teaching:
    """Finds the cards of a batch, and stores those that are named. For any thread."""

    def __init__(self, decks: DeckStore, camera: CameraSettingsFile) -> None:
        self._decks = decks
        self._camera = camera
        self._batches: dict[str, KeptBatch] = {}

    def add_batch(self, deck_id: str, picture: Frame | bytes) -> dict[str, Any]:
        """Return as JSON the cards in a frame, or in a photo's file, which may raise `PhotoError`."""
        deck = self._teachable(deck_id)
        frame = Frame(decode_photo(io.BytesIO(picture)), 0) if isinstance(picture, bytes) else picture
        batch = Batch.of(frame, deck)
        batch_id = secrets.token_hex(6)
        image = frame.blanked()
        framings = self._camera.current.framings if frame is picture else None
        self._batches[batch_id] = KeptBatch(batch, to_jpeg(fitted(image, _SHOWN_PX)), framings)
        for old in list(self._batches)[:-_MOST_BATCHES]:
            self._batches.pop(old, None)
        return {
            "id": batch_id,
            "width": image.shape[1],
            "height": image.shape[0],
            "cards": [{"corners": card.corners, "unsure": card.doubt} for card in batch.cards],
            "groups": batch.groups,
        }

    def kept(self, batch_id: str) -> KeptBatch:
        kept = self._batches.get(batch_id)
        if kept and kept.framings in (None, self._camera.current.framings):
            return kept
        raise NotFound(Message("That batch is too old. Lay its cards out again."))

    def name(self, deck_id: str, batch_id: str, names: Iterable[tuple[list[int], str]]) -> list[CardGroup]:
        """Store each list of cards by its name, and return the batch's groups with what that proposes for them.

        Naming the same cards again corrects them.
        """
        batch = self.kept(batch_id).batch
        deck = self._teachable(deck_id)
        self._decks.teach(
            deck_id, [each for cards, typed in names for each in batch.pictures(cards, deck.spelt(typed))]
        )
        return batch.proposed_by(self._decks.deck(deck_id)).groups

    def _teachable(self, deck_id: str) -> Deck:
        if not self._camera.current.store_pictures:
            raise DeckError(
                Message('teaching keeps a picture of each card, and "Store no pictures" is on under Set-up, Privacy')
            )
        return self._decks.deck(deck_id)
