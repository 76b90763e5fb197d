"""Deck files. `docs/dev/formats.md` gives the format."""

import io
import unicodedata
import warnings
import zipfile
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from PIL import Image

from referee.core import limits
from referee.core.messages import Message
from tabletop.decks.deck import Deck, DeckError, Picture
from tabletop.storage.files import write_whole
from tabletop.storage.texts import TextError, from_json, version_of
from tabletop.storage.zips import ZipError, ZipReader

VERSION = 1
_INDEX = "deck.json"
_SIDES_PX = range(8, 1025)


class _Card(Struct):
    label: str
    picture: str


class _Index(Struct):
    format: Literal["tableref-deck"]
    version: int
    name: str
    cards: list[_Card]
    game: str | None = None
    colours: tuple[str, ...] = ()


def encode(deck: Deck) -> bytes:
    content = io.BytesIO()
    members = {f"pictures/{p.id}.{p.kind}": p for p in deck.pictures}
    cards = [_Card(picture.label, member) for member, picture in members.items()]
    index = _Index("tableref-deck", VERSION, deck.name, cards, deck.game, deck.colours)
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(_INDEX, msgspec.json.format(msgspec.json.encode(index)), zipfile.ZIP_DEFLATED)
        for member, picture in members.items():
            archive.writestr(member, picture.content)
    if content.tell() > limits.DECK_MB * 1_000_000:
        raise DeckError(f"the deck would be larger than {limits.DECK_MB} MB")
    return content.getvalue()


def decode(content: bytes) -> Deck:
    """Raises `DeckError`."""
    try:
        members = ZipReader(content, Message("deck"), _INDEX, limits.DECK_MB)
        index = _index(members.index())
        pictures = [Picture(card.label, _checked(members.read(card.picture), card)) for card in index.cards]
    except ZipError as error:
        raise DeckError(str(error)) from error
    except TextError as error:
        raise DeckError(f"the deck is damaged: its {_INDEX} cannot be read ({error})") from error
    colours = tuple(unicodedata.normalize("NFC", colour).lower() for colour in index.colours)
    return Deck(index.name, index.game and index.game.lower(), (), colours).with_pictures(*pictures)


def read_deck(path: Path) -> Deck:
    """Raises `DeckError`, with the file's name."""
    try:
        with path.open("rb") as file:
            return decode(file.read(limits.DECK_MB * 1_000_000 + 1))
    except OSError as error:
        raise DeckError(f"{path}: it cannot be opened ({error.strerror})") from error
    except DeckError as error:
        raise DeckError(f"{path}: {error}") from error


def write_deck(path: Path, deck: Deck) -> None:
    try:
        write_whole(path, encode(deck))
    except OSError as error:
        raise DeckError(f"{path} cannot be written ({error.strerror})") from error


def _index(text: str) -> _Index:
    if (version := version_of(text)) > VERSION:
        raise DeckError(f"it is from a newer tableref (deck format {version}); update tableref to open it")
    index = from_json(text, _Index)
    if len(index.cards) > limits.DECK_PICTURES:
        raise DeckError(f"it has more than {limits.DECK_PICTURES:,} pictures")
    return index


def _checked(content: bytes, card: _Card) -> bytes:
    wrong_size = DeckError(f'the picture "{card.picture}" must be {_SIDES_PX[0]} to {_SIDES_PX[-1]} px each way')
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=["JPEG", "PNG"]) as image,
        ):
            if not all(side in _SIDES_PX for side in image.size):
                raise wrong_size
            image.load()
    except Image.DecompressionBombError:
        raise wrong_size from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise DeckError(f'the deck is damaged: "{card.picture}" is not a whole JPEG or PNG picture') from error
    return content
