"""Which games the family has, so that the trainer offers no others. `docs/dev/formats.md` gives the format."""

from collections.abc import Collection, Mapping
from pathlib import Path

from msgspec import Struct

from referee.core.messages import Message
from referee.games.registry import DRILLED, rulebook
from tabletop.storage.settings_file import SettingsFile


class OwnedGames(Struct, frozen=True):
    """The content of `games.json`."""

    version: int = 1
    owned: dict[str, bool] = {}
    """What the family has said, by game."""


class OwnedGamesFile(SettingsFile[OwnedGames]):
    """Keeps `games.json`."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "games.json", OwnedGames(), Message("the games that you have"))

    def games(self, used: Collection[str]) -> list[str]:
        """Return the games with drills that the family has. Where it has not said, it has those that it has `used`."""
        return [game for game in DRILLED if self.current.owned.get(game, game in used)]

    def say(self, owned: Mapping[str, bool]) -> None:
        """Note whether the family has these games. Raises `Illegal` for one that does not exist."""
        known = {rulebook(game).name: has for game, has in owned.items()}
        self.change_quietly(lambda old: OwnedGames(owned=old.owned | known))
