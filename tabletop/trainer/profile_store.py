"""Adding, renaming, exporting, importing and deleting children's profiles."""

import heapq
import re
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import Literal

import msgspec

from referee.core import limits
from referee.core.game import Illegal
from referee.core.messages import Message, any_of
from referee.core.names import LONGEST_NAME, checked_name, likeness, visible_name
from samples.art.avatars import AVATARS, GROUNDS, avatar
from tabletop.engine.clock import SteadyClock
from tabletop.storage.texts import TextError, as_text, from_json
from tabletop.trainer.packs import ART_QUALITY
from tabletop.trainer.profiles import VERSION, Child, ProfileDatabase, ProfileRecord
from vision.core.jpeg import to_jpeg

AVATAR_NAMES = list(AVATARS)


class _ExportHeader(msgspec.Struct):
    """What every version of an exported profile has."""

    format: Literal["tableref-profile"]
    version: int


class _ExportedProfile(_ExportHeader):
    """A profile's file."""

    child: Child
    records: list[ProfileRecord]


def avatar_picture(name: str, ground: int) -> bytes:
    """Return a JPEG. A picture that a later tableref added shows as our first."""
    return to_jpeg(avatar(name, ground), ART_QUALITY)


class ProfileStore:
    """The family's profiles, for any thread.

    Methods raise `Illegal`, `NotFound` or `StoreError`, and have then changed nothing.
    """

    def __init__(self, folder: Path, now: Callable[[], datetime]) -> None:
        self._folder = folder
        self._lock = threading.RLock()  # requests and the trainer share one connection
        self._database: ProfileDatabase | None = None
        self.now = now
        self.stopwatch: Callable[[], datetime] = SteadyClock()
        """For how long something took. `now` is for when it happened."""

    def close(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()
            self._database = None

    def children(self) -> list[tuple[Child, int]]:
        """Return each child with their stars."""
        with self._open() as database:
            return database.children()

    def profile(self, child_id: str) -> tuple[Child, list[ProfileRecord]]:
        with self._open() as database:
            return database.child(child_id), database.records(child_id)

    def add(self, picture: str, name: str = "") -> Child:
        """Return a new child. One who cannot type is called after the picture."""
        if picture not in AVATARS:
            raise Illegal(Message("Choose one of the pictures: {pictures}.", pictures=any_of(AVATARS)))
        return self.merge(Child(secrets.token_hex(6), name, picture, 0, self.now()), [])

    def rename(self, child_id: str, name: str) -> None:
        with self._open() as database:
            database.store(_named(database.child(child_id), name))

    def set_colour_blind(self, child_id: str, *, colour_blind: bool) -> None:
        with self._open() as database:
            database.store(msgspec.structs.replace(database.child(child_id), colour_blind=colour_blind))

    def append(self, child_id: str, record: ProfileRecord) -> None:
        with self._open() as database:
            database.store(database.child(child_id), [record])

    def delete(self, child_id: str) -> None:
        with self._open() as database:
            database.delete(database.child(child_id).id)

    def exported(self, child_id: str) -> bytes:
        return msgspec.json.encode(_ExportedProfile("tableref-profile", VERSION, *self.profile(child_id)))

    def import_profile(self, content: bytes) -> Child:
        """Read an exported profile, and `merge` it."""
        if len(content) > limits.EXPORT_MB * 1_000_000:
            raise Illegal(Message("The file is larger than {mb} MB.", mb=limits.EXPORT_MB))
        try:
            text = as_text(content)
            if (version := from_json(text, _ExportHeader).version) > VERSION:
                raise Illegal(
                    Message(
                        "That profile comes from a newer tableref (format {version}). Upgrade to read it.",
                        version=version,
                    )
                )
            profile = from_json(text, _ExportedProfile)
        except TextError as error:
            raise Illegal(Message("That is not a profile that tableref exported ({cause}).", cause=error)) from error
        return self.merge(profile.child, profile.records)

    def merge(self, other: Child, records: list[ProfileRecord]) -> Child:
        """Add a child, who is made to look like no other. One who is here gains the answers that they lack."""
        with self._open() as database:
            roster = {child.id: child for child, _ in database.children()}
            if other.id not in roster and len(roster) >= limits.CHILDREN:
                raise Illegal(
                    Message("The roster is full, at {most} children. Delete a profile first.", most=limits.CHILDREN)
                )
            name = visible_name(other.name) or other.picture.title()
            child = roster.get(other.id) or _told_apart(_named(other, name), roster.values())
            known = set(own := database.records(child.id))
            new = [record for record in records if record not in known]
            database.store(child, heapq.merge(own, new, key=lambda record: record.time), instead=True)
            return child

    @contextmanager
    def _open(self) -> Iterator[ProfileDatabase]:
        with self._lock:
            if self._database and self._database.outdated:
                self.close()
            self._database = self._database or ProfileDatabase(self._folder)
            yield self._database


def _told_apart(child: Child, roster: Iterable[Child]) -> Child:
    """Return the child with a ground and a name that nobody with the same picture has, keeping their own if free."""
    alike = [each for each in roster if each.picture == child.picture]
    shades = [each.ground % len(GROUNDS) for each in alike]
    ground = min((child.ground, *range(len(GROUNDS))), key=lambda each: shades.count(each % len(GROUNDS)))
    taken = {likeness(each.name) for each in alike}
    stem = re.sub(r" \d+$", "", child.name)[: LONGEST_NAME - len(f" {limits.CHILDREN}")].rstrip()
    names = chain([child.name], (f"{stem} {number}" for number in count(2)))
    name = next(each for each in names if likeness(each) not in taken)
    return msgspec.structs.replace(child, name=name, ground=ground)


def _named(child: Child, name: str) -> Child:
    return msgspec.structs.replace(child, name=checked_name(visible_name(name)))
