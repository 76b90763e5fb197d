"""`tableref teach`."""

import sys
import unicodedata
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from referee.core import limits
from referee.core.words import counted
from referee.games.registry import RULEBOOKS
from tableref.outputs import write_output
from tabletop.decks.deck import LONGEST_TEXT, Deck, DeckError, Picture
from tabletop.decks.file import encode, read_deck
from tabletop.decks.folder import FolderPicture, card_pictures, list_folder
from vision.core.photos import PhotoError, read_photo

_MANY = 100  # pictures between reports, where no bar can be drawn
_NO_CARD = "no card was found in it, so it is left out. Take it again on a plain table, or crop it to the card"


def teach_folder(folder: Path, out: Path, game: str | None, name: str | None) -> bool:
    """Whether everything in it was taught. What was is in the deck either way. Raises `DeckError`."""
    listing = list_folder(folder, _is_card_name)
    files = [(unicodedata.normalize("NFC", label), path) for label, path in listing.files]
    for path, reason in listing.unused:
        click.echo(f"{click.format_filename(path)}: {reason}", err=True)
    if len(files) > limits.DECK_PICTURES:
        raise DeckError(f"{folder}: a deck can have {limits.DECK_PICTURES:,} pictures at most")
    deck = _empty_deck(name or out.stem[:LONGEST_TEXT], game, {label for label, _ in files})
    if _holds_something(out):
        try:
            read_deck(out)
        except DeckError as error:
            raise DeckError(f"{error}. It is left as it is: choose another --out") from error
    takes, terminal = [], sys.stderr.isatty()
    with click.progressbar(files, label="Teaching", file=sys.stderr, show_pos=True, hidden=not terminal) as bar:
        for number, (label, path) in enumerate(bar, 1):
            try:
                takes.append((label, path, FolderPicture.of(read_photo(path))))
            except PhotoError as error:
                click.echo(f"{click.format_filename(path)}: {error}", err=True)
            if not terminal and number % _MANY == 0:
                click.echo(f"Read {number}/{len(files)} pictures", err=True)
    if not takes:
        raise DeckError(f"{folder}: none of its pictures could be read")
    pictures: dict[str, Picture] = {}
    cards = card_pictures([take for _, _, take in takes])
    for (label, path, _), images in zip(takes, cards, strict=True):
        if not images:
            click.echo(f"{click.format_filename(path)}: {_NO_CARD}", err=True)
        for picture in (Picture.of(label, image) for image in images):
            if pictures.setdefault(picture.id, picture).label != label:
                raise DeckError(f'{click.format_filename(path)} is also a picture of "{pictures[picture.id].label}"')
    if not pictures:
        raise DeckError(f"{folder}: none of its pictures shows a card")
    _save(out, deck.with_pictures(*pictures.values()))
    return len(takes) == len(files) and all(cards) and not listing.unused


def _is_card_name(labels: set[str], name: str) -> bool:
    """Whether one game has cards of all these names."""
    vocabularies = (book.vocabulary for book in RULEBOOKS.values() if book.vocabulary)
    return any(all(vocabulary.read(each) for each in (*labels, name)) for vocabulary in vocabularies)


def _empty_deck(name: str, game: str | None, labels: set[str]) -> Deck:
    """The names are checked before any picture is read. With no `game`, they may tell which it is."""
    named = Deck(name, game, tuple(Picture(label, b"") for label in sorted(labels)))
    for book in () if game else RULEBOOKS.values():
        with suppress(DeckError):
            named = replace(named, game=book.name) if book.vocabulary else named
    return replace(named, pictures=())


def _holds_something(out: Path) -> bool:
    try:
        return out.exists() and out.stat().st_size > 0
    except OSError as error:
        raise DeckError(f"{out} cannot be written ({error.strerror})") from error


def _save(out: Path, deck: Deck) -> None:
    write_output(out, encode(deck))
    names = counted(len({picture.label for picture in deck.pictures}), "card")
    game = (
        f"for {RULEBOOKS[deck.game].title}" if deck.game else "for scan alone (--game says why its names fit no game)"
    )
    click.echo(f"{click.format_filename(out)}: {names} from {counted(len(deck.pictures), 'picture')}, {game}")
