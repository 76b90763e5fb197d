"""Deck files. `docs/dev/formats.md` gives the format."""

import io
import unicodedata
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from PIL import Image

from referee.core import limits
from referee.core.messages import Message, message_of
from tabletop.decks.deck import Deck, DeckError, DeckPicture
from tabletop.storage.files import read_at_most, write_whole
from tabletop.storage.texts import TextError, from_json
from tabletop.storage.zips import ZipError, ZipReader, zipped

VERSION = 1
_INDEX = "deck.json"
_SIDES_PX = range(8, 1025)


class _DeckEntry(Struct):
    """A card's name, and the member that holds its picture."""

    label: str
    picture: str


class _DeckIndex(Struct):
    """What `deck.json` holds."""

    format: Literal["tableref-deck"]
    version: int
    name: str
    cards: list[_DeckEntry]
    game: str | None = None
    colours: tuple[str, ...] = ()


def encode(deck: Deck) -> bytes:
    """Return a deck's file. Raises `DeckError`."""
    members = {f"pictures/{picture.id}.{picture.kind}": picture for picture in deck.pictures}
    cards = [_DeckEntry(picture.label, member) for member, picture in members.items()]
    index = msgspec.json.encode(_DeckIndex("tableref-deck", VERSION, deck.name, cards, deck.game, deck.colours))
    content = zipped({_INDEX: msgspec.json.format(index)} | {name: each.content for name, each in members.items()})
    if len(content) > limits.DECK_MB * 1_000_000:
        raise DeckError(Message("the deck would be larger than {mb} MB", mb=limits.DECK_MB))
    return content


def decode(content: bytes) -> Deck:
    """Return the deck in a file. Raises `DeckError`."""
    try:
        members = ZipReader(content, Message("deck"), _INDEX, limits.DECK_MB)
        index = from_json(members.index(VERSION), _DeckIndex)
        if len(index.cards) > limits.DECK_PICTURES:
            raise DeckError(Message("it has more than {most:,} pictures", most=limits.DECK_PICTURES))
        pictures = [DeckPicture(card.label, _checked_picture(members, card.picture)) for card in index.cards]
    except ZipError as error:
        raise DeckError(message_of(error)) from error
    except TextError as error:
        raise DeckError(Message("the deck is damaged: its deck.json cannot be read ({cause})", cause=error)) from error
    colours = tuple(unicodedata.normalize("NFC", colour).lower() for colour in index.colours)
    return Deck(index.name, index.game and index.game.lower(), (), colours).with_pictures(*pictures)


def read_deck(path: Path) -> Deck:
    """Return the deck at a path. Raises `DeckError`, with the file's name."""
    try:
        return decode(read_at_most(path, limits.DECK_MB))
    except OSError as error:
        raise DeckError(Message("{path}: it cannot be opened ({cause})", path=path, cause=error.strerror)) from error
    except DeckError as error:
        raise DeckError(Message("{path}: {cause}", path=path, cause=error)) from error


def write_deck(path: Path, deck: Deck) -> None:
    try:
        write_whole(path, encode(deck))
    except OSError as error:
        raise DeckError(Message("{path} cannot be written ({cause})", path=path, cause=error.strerror)) from error


def _checked_picture(members: ZipReader, name: str) -> bytes:
    content = members.read(name)
    try:
        with (
            suppress(Image.DecompressionBombError),
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=["JPEG", "PNG"]) as image,
        ):
            if all(side in _SIDES_PX for side in image.size):
                image.load()
                return content
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise DeckError(
            Message('the deck is damaged: "{name}" is not a whole JPEG or PNG picture', name=name)
        ) from error
    raise DeckError(
        Message(
            'the picture "{name}" must be {least} to {most} px each way',
            name=name,
            least=_SIDES_PX[0],
            most=_SIDES_PX[-1],
        )
    )
