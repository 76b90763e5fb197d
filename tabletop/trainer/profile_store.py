"""The roster: adding, renaming, exporting, importing and deleting children."""

import heapq
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from referee.core import limits
from referee.core.game import Illegal
from referee.core.rulebook import checked_name
from referee.core.words import listed
from samples.art.avatars import AVATARS, GROUNDS, avatar
from tabletop.engine.clock import SteadyClock
from tabletop.storage.texts import TextError, as_text, from_json
from tabletop.trainer.profiles import VERSION, Child, ProfileDatabase, ProfileRecord
from vision.core.photos import to_jpeg

__all__ = ["AVATARS", "NoSuchChild", "ProfileStore", "avatar_picture"]


class NoSuchChild(Exception):
    def __init__(self) -> None:
        super().__init__("That profile is no longer here.")


class _Format(Struct):
    format: Literal["tableref-profile"]
    version: int


class _Export(_Format):
    child: Child
    records: list[ProfileRecord]


def avatar_picture(name: str, ground: int) -> bytes:
    """A picture that a later tableref added shows as our first."""
    return to_jpeg(avatar(name if name in AVATARS else next(iter(AVATARS)), ground % len(GROUNDS)), 92)


class ProfileStore:
    """For any thread. Methods raise `Illegal`, `NoSuchChild` or `StoreError`, and have then changed nothing."""

    def __init__(self, folder: Path, now: Callable[[], datetime]) -> None:
        self._folder, self.now, self._lock = folder, now, threading.Lock()
        self._profiles: ProfileDatabase | None = None
        self.stopwatch: Callable[[], datetime] = SteadyClock()
        """For how long something took. `now` is for when it happened."""

    def close(self) -> None:
        with self._lock:
            if self._profiles:
                self._profiles.close()
            self._profiles = None

    def children(self) -> list[tuple[Child, int]]:
        with self._open() as profiles:
            return profiles.children()

    def profile(self, child_id: str) -> tuple[Child, list[ProfileRecord]]:
        with self._open() as profiles:
            return _known(profiles, child_id), profiles.records(child_id)

    def add(self, picture: str, name: str = "") -> Child:
        """A child who cannot type is called after the picture."""
        if picture not in AVATARS:
            raise Illegal(f"Choose one of the pictures: {listed(AVATARS, 'or')}.")
        with self._open() as profiles:
            taken = {child.ground for child in _with_room(profiles) if child.picture == picture}
            ground = min(set(range(len(taken) + 1)) - taken)
            called = name.strip() or f"{picture.title()} {ground + 1 if ground else ''}"
            profiles.store(child := Child(secrets.token_hex(6), checked_name(called), picture, ground, self.now()))
            return child

    def rename(self, child_id: str, name: str) -> None:
        with self._open() as profiles:
            profiles.store(msgspec.structs.replace(_known(profiles, child_id), name=checked_name(name)))

    def note(self, child_id: str, *records: ProfileRecord) -> None:
        with self._open() as profiles:
            profiles.store(_known(profiles, child_id), records)

    def delete(self, child_id: str) -> None:
        with self._open() as profiles:
            profiles.delete(_known(profiles, child_id).id)

    def exported(self, child_id: str) -> bytes:
        return msgspec.json.encode(_Export("tableref-profile", VERSION, *self.profile(child_id)))

    def import_profile(self, content: bytes) -> Child:
        """See `merge`."""
        export = _read(content)
        return self.merge(export.child, export.records)

    def merge(self, other: Child, records: Sequence[ProfileRecord]) -> Child:
        """A child who is here already gains the answers that they lack, each in its place in time, and loses none."""
        with self._open() as profiles:
            if (child := profiles.child(other.id)) is None:
                _with_room(profiles)
                child = msgspec.structs.replace(other, name=checked_name(other.name))
            known = set(own := profiles.records(child.id))
            new = [record for record in records if record not in known]
            profiles.store(child, list(heapq.merge(own, new, key=lambda record: record.time)), instead=True)
            return child

    @contextmanager
    def _open(self) -> Iterator[ProfileDatabase]:
        with self._lock:
            if self._profiles and self._profiles.outdated:
                self._profiles.close()
                self._profiles = None
            self._profiles = self._profiles or ProfileDatabase(self._folder)
            yield self._profiles


def _known(profiles: ProfileDatabase, child_id: str) -> Child:
    if (child := profiles.child(child_id)) is None:
        raise NoSuchChild
    return child


def _with_room(profiles: ProfileDatabase) -> list[Child]:
    if len(children := [child for child, _ in profiles.children()]) >= limits.CHILDREN:
        raise Illegal(f"The roster is full, at {limits.CHILDREN} children. Delete a profile first.")
    return children


def _read(content: bytes) -> _Export:
    if len(content) > limits.EXPORT_MB * 1_000_000:
        raise Illegal(f"The file is larger than {limits.EXPORT_MB} MB.")
    try:
        text = as_text(content)
        if (version := from_json(text, _Format).version) > VERSION:
            raise Illegal(f"That profile comes from a newer tableref (format {version}). Upgrade to read it.")
        return from_json(text, _Export)
    except TextError as error:
        raise Illegal(f"That is not a profile that tableref exported ({error}).") from error
