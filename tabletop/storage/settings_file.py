"""Settings that last, each kind in a JSON file of the data folder. `docs/dev/formats.md` gives the formats."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from referee.core import limits
from referee.core.messages import Message, sentences
from tabletop.storage.files import read_at_most, stamp_of, write_whole
from tabletop.storage.texts import as_text, from_json, version_of

_Shape = TypeVar("_Shape", bound=msgspec.Struct)
_Edit = Callable[[_Shape], _Shape]
_AGAIN_S = 0.5  # until a write that failed is tried again


class SettingsError(Exception):
    """The settings cannot be read, written or accepted. The message says why."""


class SettingsFile(Generic[_Shape]):
    """A struct that is kept in a file, and follows what an editor writes there. For any thread.

    A file that cannot be read is left as it is, and changes then last until the program stops.
    What guards privacy and cannot be written is kept as a marker: an empty file beside it, which needs no room.
    """

    def __init__(self, path: Path, defaults: _Shape, subject: Message) -> None:
        """`defaults` has the newest `version`. `subject` is what an error calls the settings, such as "seats"."""
        self._path = path
        self._version = msgspec.structs.asdict(defaults)["version"]
        self._subject = subject
        self._lock = threading.RLock()  # a change reads, edits and writes
        self._current = self._saved = defaults
        self._unsaved = False
        """`_current` holds something that the file lacks."""
        self._retry: threading.Timer | None = None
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
        self._stamp = stamp_of(self._path)
        self.problem: Message | None = None
        try:
            content = read_at_most(self._path, limits.SETTINGS_MB)
            if len(content) > limits.SETTINGS_MB * 1_000_000:
                raise ValueError(Message("it is larger than {mb} MB", mb=limits.SETTINGS_MB))
            if version_of(text := as_text(content)) > self._version:
                raise ValueError(Message("it is from a newer tableref"))
            self._saved = from_json(text, type(self._current))
            self._current = self._with_markers(self._migrated(self._saved), self._stored_markers())
            self._unsaved = self._current != self._saved
        except FileNotFoundError:
            if markers := self._stored_markers():
                self._current = self._with_markers(self._current, markers)
                self._unsaved = True
        except (OSError, ValueError) as error:
            self.problem = Message(
                "{path} cannot be read ({cause}), so {settings} are not saved. Move it away to start anew.",
                path=self._path,
                cause=error,
                settings=self._subject,
            )

    def _migrated(self, stored: _Shape) -> _Shape:
        """Return what an older version stored, as this one would. If that differs, the next `save` writes it."""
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

    def check(self, edit: _Edit[_Shape]) -> _Shape:
        """Return the settings as edited, and change nothing. Raises `SettingsError`."""
        try:
            return edit(self.current)
        except ValueError as error:
            raise SettingsError(Message("{cause}.", cause=error)) from error

    def update(self, *, regardless: bool = False, **fields: object) -> None:
        """Set some fields. See `change`."""
        self.change(lambda old: msgspec.structs.replace(old, **fields), regardless=regardless)

    def change_quietly(self, edit: _Edit[_Shape]) -> None:
        """Make a change hold at once. If it cannot be written, that is done once there is room."""
        with suppress(SettingsError):
            self.change(edit, regardless=True)

    def change(self, edit: _Edit[_Shape], *, regardless: bool = False) -> None:
        """Edit and write the settings. Raises `SettingsError`.

        With `regardless`, for what guards privacy, the change holds even if it cannot be written.
        """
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
                failure = Message("{path} cannot be written ({cause}).", path=self._path, cause=error.strerror)
                lasts = Message("The change holds, and is saved as soon as it can be.") if regardless else None
                raise SettingsError(sentences(failure, lasts)) from error
            self._current = changed

    def save(self) -> None:
        """Write what the file lacks, now or as soon as that can be done."""
        if self._unsaved:
            self.change_quietly(lambda same: same)

    def _save_later(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = threading.Timer(_AGAIN_S, self.save)
        self._retry.daemon = True
        self._retry.start()
