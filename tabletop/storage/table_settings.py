"""What the family has set for the camera, kept in the data folder. `docs/dev/formats.md` gives the format."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, structs

from referee.core.messages import Message
from referee.core.seats import Seat
from referee.observation.bias import Check
from tabletop.storage.settings_file import SettingsFile

VERSION = 1
_MOST_SEATS = 60  # more remembers rarer guests
_MOST_CHECKS = 160  # more corrects the shares more steadily, and is slower to follow another light
HintsAfter = Annotated[int, Meta(ge=0, le=600)] | None


class TableSettings(Struct, frozen=True):
    """The content of `table.json`."""

    version: int = VERSION
    seats: tuple[Seat, ...] = ()
    """Of everyone who has been seated, the latest first."""
    hints_after_s: HintsAfter = None
    """How long a match lies unclaimed before it is flagged during a game. None is never."""
    seated_game: str | None = None
    """The game for which the seats were last confirmed."""
    checks: tuple[Check, ...] = ()
    """Measured shares beside the printed ones, the latest last."""

    def __post_init__(self) -> None:
        for seat in self.seats:
            shares = (*(seat.pile or ()), *(seat.area or ()))
            if not 0 <= seat.clock <= 12 or not all(0 <= share <= 1 for share in shares):
                raise ValueError(
                    Message("{name}'s clock must be from 0 to 12, and the places from 0 to 1", name=seat.name)
                )
            if seat.area and not (seat.area[0] < seat.area[2] and seat.area[1] < seat.area[3]):
                raise ValueError(Message("{name}'s area must be given as left, top, right, bottom", name=seat.name))

    def with_checks(self, challenge: str, checks: Sequence[Check]) -> "TableSettings":
        """Return the settings with these in place of that challenge's."""
        others = [check for check in self.checks if check.challenge != challenge]
        return structs.replace(self, checks=(*others, *checks)[-_MOST_CHECKS:])

    def with_seats(self, seats: Sequence[Seat], game_id: str | None) -> "TableSettings":
        others = [seat for seat in self.seats if seat.name not in {each.name for each in seats}]
        return structs.replace(self, seats=(*seats, *others)[:_MOST_SEATS], seated_game=game_id)


class TableSettingsFile(SettingsFile[TableSettings]):
    """Keeps `table.json`."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "table.json", TableSettings(), Message("seats"))
