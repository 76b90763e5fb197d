"""Settings that last, each kind in a JSON file of the data folder. `docs/journal.md` gives the formats."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from tabletop.files import version_of, write_whole

_Shape = TypeVar("_Shape", bound=msgspec.Struct)


class SettingsError(Exception):
    """The settings cannot be read, written or accepted. The message says why."""


class StoredFile(Generic[_Shape]):
    """For any thread. A file that cannot be read is left as it is, and changes then last until the program stops."""

    def __init__(self, path: Path, blank: _Shape, version: int, holds: str) -> None:
        self._path, self._lock = path, threading.Lock()
        self.current = blank
        self.problem: str | None = None
        try:
            content = path.read_bytes()
            if version_of(content) > version:
                raise ValueError("it is from a newer tableref")
            self.current = msgspec.json.decode(content, type=type(blank))
        except FileNotFoundError:
            pass
        except (OSError, ValueError, msgspec.DecodeError) as error:
            self.problem = f"{path} cannot be read ({error}), so {holds} are not saved. Move it away to start anew."

    def check(self, edit: Callable[[_Shape], _Shape]) -> _Shape:
        try:
            return edit(self.current)
        except ValueError as error:
            raise SettingsError(f"{error}.") from error

    def change(self, edit: Callable[[_Shape], _Shape], *, regardless: bool = False) -> None:
        """Raises `SettingsError`. With `regardless`, for what guards privacy, it holds even if it cannot be written."""
        with self._lock:
            if (changed := self.check(edit)) == self.current and self._path.exists():
                return
            if regardless:
                self.current = changed
            try:
                if not self.problem:
                    write_whole(self._path, msgspec.json.format(msgspec.json.encode(changed)), private=True)
            except OSError as error:
                lasts = " The change holds until tableref stops." if regardless else ""
                raise SettingsError(f"{self._path} cannot be written ({error.strerror}).{lasts}") from error
            self.current = changed
