"""What the family has set for the camera, kept in the data folder. `docs/journal.md` gives the format."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from referee.bias import Check
from referee.seats import Seat
from tabletop.files import version_of, write_whole

FILE_NAME = "table.json"
VERSION = 1
_MOST_SEATS = 60
HintsAfter = Annotated[int, Meta(ge=0, le=600)] | None


class SettingsError(Exception):
    """The settings cannot be read, written or accepted. The message says why."""


class Settings(Struct, frozen=True):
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
                raise ValueError(f"{seat.name}'s clock must be from 0 to 12, and the places from 0 to 1")
            if seat.area and not (seat.area[0] < seat.area[2] and seat.area[1] < seat.area[3]):
                raise ValueError(f"{seat.name}'s area must be given as left, top, right, bottom")

    def with_seats(self, seats: Sequence[Seat], game_id: str | None) -> "Settings":
        others = [seat for seat in self.seats if seat.name not in {each.name for each in seats}]
        return Settings(VERSION, (*seats, *others)[:_MOST_SEATS], self.hints_after_s, game_id, self.checks)


class SettingsFile:
    """For any thread. A file that cannot be read is left as it is, and changes then last until the program stops."""

    def __init__(self, folder: Path) -> None:
        self._path, self._lock = folder / FILE_NAME, threading.Lock()
        self.current = Settings()
        self.problem: str | None = None
        try:
            content = self._path.read_bytes()
            if version_of(content) > VERSION:
                raise ValueError("it is from a newer tableref")
            self.current = msgspec.json.decode(content, type=Settings)
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.DecodeError) as error:
            self.problem = f"{self._path} cannot be read ({error}), so seats are not saved. Move it away to start anew."

    def check(self, edit: Callable[[Settings], Settings]) -> Settings:
        try:
            return edit(self.current)
        except ValueError as error:
            raise SettingsError(f"{error}.") from error

    def change(self, edit: Callable[[Settings], Settings]) -> None:
        with self._lock:
            changed = self.check(edit)
            try:
                if not self.problem:
                    write_whole(self._path, msgspec.json.format(msgspec.json.encode(changed)))
            except OSError as error:
                raise SettingsError(f"{self._path} cannot be written ({error.strerror}).") from error
            self.current = changed
