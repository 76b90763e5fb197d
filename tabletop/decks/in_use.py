"""Which of a game's decks is in use, and so gives the order of its colours. `docs/dev/formats.md` gives the format."""

from pathlib import Path

from msgspec import Struct

from referee.core.messages import Message
from tabletop.storage.settings_file import SettingsFile

VERSION = 1


class DecksInUse(Struct, frozen=True):
    """What `decks.json` holds."""

    version: int = VERSION
    in_use: dict[str, str] = {}
    """A deck's id, by game."""


class DecksInUseFile(SettingsFile[DecksInUse]):
    """The family's choice of decks, on the disk."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "decks.json", DecksInUse(), Message("the decks in use"))
