"""Settings that last, each kind in a JSON file of the data folder. `docs/journal.md` gives the formats."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from referee.core import limits
from tabletop.storage.files import Stamp, stamp_of, write_whole
from tabletop.storage.texts import as_text, from_json, version_of

_Shape = TypeVar("_Shape", bound=msgspec.Struct)
_AGAIN_S = 0.5


class SettingsError(Exception):
    """The settings cannot be read, written or accepted. The message says why."""


class SettingsFile(Generic[_Shape]):
    """For any thread. It follows what an editor writes to the file.

    One that cannot be read is left as it is, and changes then last until the program stops.
    What guards privacy and cannot be written is kept as a marker: an empty file beside it, which needs no room.
    """

    def __init__(self, path: Path, blank: _Shape, version: int, holds: str) -> None:
        self._path, self._version, self._holds, self._lock = path, version, holds, threading.RLock()
        self._current = self._saved = blank
        self._unsaved = False
        """`_current` holds something that the file lacks."""
        self._retry: threading.Timer | None = None
        self._stamp: Stamp = None
        self.problem: str | None = None
        self._read()

    @property
    def current(self) -> _Shape:
        if stamp_of(self._path) != self._stamp and self._lock.acquire(blocking=False):  # else we are writing it
            try:
                self._read()
            finally:
                self._lock.release()
        return self._current

    def _read(self) -> None:
        self._stamp, self.problem = stamp_of(self._path), None
        try:
            with self._path.open("rb") as file:
                content = file.read(limits.SETTINGS_MB * 1_000_000 + 1)
            if len(content) > limits.SETTINGS_MB * 1_000_000:
                raise ValueError(f"it is larger than {limits.SETTINGS_MB} MB")
            if version_of(text := as_text(content)) > self._version:
                raise ValueError("it is from a newer tableref")
            self._saved = from_json(text, type(self._current))
            self._current = self._with_markers(self._migrated(self._saved), self._stored_markers())
            self._unsaved = self._current != self._saved
        except FileNotFoundError:
            if markers := self._stored_markers():
                self._current = self._with_markers(self._current, markers)
                self._unsaved = True
        except (OSError, ValueError) as error:
            cure = f"so {self._holds} are not saved. Move it away to start anew."
            self.problem = f"{self._path} cannot be read ({error}), {cure}"

    def _migrated(self, stored: _Shape) -> _Shape:
        """What an older version stored, as this one would. If that differs, it is written by the next `save`."""
        return stored

    def _markers(self, saved: _Shape, wanted: _Shape) -> set[str]:
        """Return a word for each restriction that a restart must keep, while the file holds only `saved`."""
        return set()

    def _with_markers(self, stored: _Shape, markers: set[str]) -> _Shape:
        """Return the settings with the restrictions that `_markers` named."""
        return stored

    def _stored_markers(self) -> set[str]:
        return {path.suffix[1:] for path in self._path.parent.glob(f"{self._path.name}.unsaved.*")}

    def _store_markers(self, markers: set[str]) -> None:
        for marker in markers ^ self._stored_markers():
            path = self._path.with_name(f"{self._path.name}.unsaved.{marker}")
            with suppress(OSError):  # a read-only disk takes not even this
                if marker in markers:
                    path.touch()
                else:
                    path.unlink()

    def check(self, edit: Callable[[_Shape], _Shape]) -> _Shape:
        try:
            return edit(self.current)
        except ValueError as error:
            raise SettingsError(f"{error}.") from error

    def change(self, edit: Callable[[_Shape], _Shape], *, regardless: bool = False) -> None:
        """Raises `SettingsError`. With `regardless`, for what guards privacy, it holds even if it cannot be written."""
        with self._lock:
            changed = self.check(edit)
            if changed == self.current and self._path.exists() and not self._unsaved:
                return
            changed = msgspec.structs.replace(changed, version=self._version)
            if regardless:
                self._current = changed
                self._unsaved = True
            try:
                if not self.problem:
                    write_whole(self._path, msgspec.json.format(msgspec.json.encode(changed)), private=True)
                    self._stamp = stamp_of(self._path)
                    self._saved = changed
                    self._unsaved = False
                    self._store_markers(set())
            except OSError as error:
                if self._unsaved:
                    self._store_markers(self._markers(self._saved, self._current))
                    self._save_later()
                lasts = " The change holds, and is saved as soon as it can be." if regardless else ""
                raise SettingsError(f"{self._path} cannot be written ({error.strerror}).{lasts}") from error
            self._current = changed

    def save(self) -> None:
        """Write what the file lacks, now or as soon as that can be done."""
        if self._unsaved:
            with suppress(SettingsError):  # it was told to whoever made the change
                self.change(lambda same: same)

    def _save_later(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = threading.Timer(_AGAIN_S, self.save)
        self._retry.daemon = True
        self._retry.start()
