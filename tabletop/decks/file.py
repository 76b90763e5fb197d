"""Deck files. `docs/decks.md` gives the format. They are read in memory, and never unpacked."""

import io
import warnings
import zipfile
import zlib
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from PIL import Image

from tabletop.decks.deck import MOST_PICTURES, Deck, DeckError, Picture
from tabletop.files import version_of, write_whole

VERSION = 1
MOST_MB = 64
_INDEX, _MOST_INDEX_BYTES = "deck.json", 2_000_000
_SIDES_PX = range(8, 1025)
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, msgspec.DecodeError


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
    if content.tell() > MOST_MB * 1_000_000:
        raise DeckError(f"the deck would be larger than {MOST_MB} MB")
    return content.getvalue()


def decode(content: bytes) -> Deck:
    """Raises `DeckError`."""
    if len(content) > MOST_MB * 1_000_000:
        raise DeckError(f"the file is larger than {MOST_MB} MB")
    if not content.startswith(b"PK"):
        raise DeckError("it is not a tableref deck" if content else "the file is empty")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            index = _index(archive)
            if sum(_member(archive, card.picture).file_size for card in index.cards) > MOST_MB * 1_000_000:
                raise DeckError(f"its pictures are larger than {MOST_MB} MB")
            pictures = [Picture(card.label, _checked(_read(archive, card.picture), card)) for card in index.cards]
    except _DAMAGE as error:
        raise DeckError(f"the deck is damaged or cut off ({error})") from error
    return Deck(index.name, index.game, (), index.colours).with_pictures(*pictures)


def read_deck(path: Path) -> Deck:
    """Raises `DeckError`, with the file's name."""
    try:
        with path.open("rb") as file:
            return decode(file.read(MOST_MB * 1_000_000 + 1))
    except OSError as error:
        raise DeckError(f"{path}: it cannot be opened ({error.strerror})") from error
    except DeckError as error:
        raise DeckError(f"{path}: {error}") from error


def write_deck(path: Path, deck: Deck) -> None:
    try:
        write_whole(path, encode(deck))
    except OSError as error:
        raise DeckError(f"{path} cannot be written ({error.strerror})") from error


def _index(archive: zipfile.ZipFile) -> _Index:
    if _INDEX not in archive.namelist():
        raise DeckError("it is not a tableref deck")
    if archive.getinfo(_INDEX).file_size > _MOST_INDEX_BYTES:
        raise DeckError(f"its {_INDEX} is larger than {_MOST_INDEX_BYTES // 1_000_000} MB")
    text = _read(archive, _INDEX).removeprefix(b"\xef\xbb\xbf")
    if (version := version_of(text)) > VERSION:
        raise DeckError(f"it is from a newer tableref (deck format {version}); update tableref to open it")
    index = msgspec.json.decode(text, type=_Index)
    if len(index.cards) > MOST_PICTURES:
        raise DeckError(f"it has more than {MOST_PICTURES:,} pictures")
    return index


def _member(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo:
    try:
        info = archive.getinfo(name)
    except KeyError:
        raise DeckError(f'the deck is damaged: its picture "{name}" is missing') from None
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise DeckError(f'"{name}" is packed in an unusual way; zip it again with the default settings')
    return info


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than it says that it holds."""
    with archive.open(info := _member(archive, name)) as member:
        return member.read(info.file_size + 1)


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
