"""`tableref teach`."""

from pathlib import Path

import click

from referee.core import limits
from referee.core.names import visible_name
from referee.games.registry import RULEBOOKS
from tableref.console import print_line, shown_progress
from tableref.outputs import write_output
from tabletop.decks.deck import LONGEST_TEXT, Deck, DeckError, DeckPicture
from tabletop.decks.file import encode, read_deck
from tabletop.decks.folder import FolderPicture, card_pictures, game_with_cards, list_folder
from tabletop.wording import counted
from vision.core.photos import PhotoError, read_photo

_NO_CARD = "no card was found in it, so it is left out. Take it again alone on a plain table, or crop it to the card"


def teach_folder(folder: Path, out: Path, game: str | None, name: str | None) -> bool:
    """Write a deck, and return whether everything in the folder was taught. Raises `DeckError`."""
    contents = list_folder(folder)
    for path, reason in contents.unused:
        _warn(path, reason)
    if len(contents.files) > limits.DECK_PICTURES:
        raise DeckError(f"{folder}: a deck can have {limits.DECK_PICTURES:,} pictures at most")
    labels = {label for label, _ in contents.files}
    deck = Deck(visible_name(name or out.stem[:LONGEST_TEXT]), game or game_with_cards(labels))
    deck.check_labels(sorted(labels))  # before any picture is read
    _check_replaceable(out)
    if not (read := _read_pictures(contents.files)):
        raise DeckError(f"{folder}: none of its pictures could be read")
    pictures: dict[str, DeckPicture] = {}
    cards = card_pictures(list(read.values()))
    for (label, path), images in zip(read, cards, strict=True):
        if not images:
            _warn(path, _NO_CARD)
        for image in images:
            picture = DeckPicture.of(label, image)
            if (first := pictures.setdefault(picture.id, picture)).label != label:
                raise DeckError(f'{click.format_filename(path)} is also a picture of "{first.label}"')
    if not pictures:
        raise DeckError(f"{folder}: none of its pictures shows a card")
    write_output(out, encode(deck.with_pictures(*pictures.values())))
    names = counted(len({picture.label for picture in pictures.values()}), "card")
    use = RULEBOOKS[deck.game].title if deck.game else "scan alone (--game says why its names fit no game)"
    click.echo(f"{click.format_filename(out)}: {names} from {counted(len(pictures), 'picture')}, for {use}")
    return len(read) == len(contents.files) and all(cards) and not contents.unused


def _read_pictures(files: list[tuple[str, Path]]) -> dict[tuple[str, Path], FolderPicture]:
    """Return those that can be read, by label and path."""
    read = {}
    with shown_progress("Teaching", "Read {} pictures", least_step=100) as show:
        for number, (label, path) in enumerate(files, 1):
            try:
                read[label, path] = FolderPicture.of(read_photo(path))
            except PhotoError as error:
                _warn(path, error)
            show(number, len(files))
    return read


def _check_replaceable(out: Path) -> None:
    """Raise `DeckError` if it holds anything but a deck."""
    try:
        if out.exists() and out.stat().st_size:
            read_deck(out)
    except OSError as error:
        raise DeckError(f"{out} cannot be written ({error.strerror})") from error
    except DeckError as error:
        raise DeckError(f"{error}. It is left as it is: choose another --out") from error


def _warn(path: Path, reason: object) -> None:
    print_line(f"{click.format_filename(path)}: {reason}", err=True)
