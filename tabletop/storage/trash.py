"""What was just deleted. It can be put back for a short while, after which nothing of it remains."""

import math
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from referee.core.messages import Message
from tabletop.errors import NotFound

UNDO_S = 60.0  # longer forgives more, and keeps what the family wanted gone


@dataclass(eq=False)
class Deletion:
    """One deleted thing, with the way to put it back."""

    id: str
    what: Message
    """Such as "Owl's profile"."""
    summary: Message
    """What happened, as a sentence."""
    files: Path
    """Where its files may be moved to. Anything else is held in memory, by the `undo_steps`."""
    undo_steps: list[Callable[[], object]]
    until_s: float = math.inf

    @property
    def seconds_left(self) -> int:
        return max(math.ceil(self.until_s - time.monotonic()), 0)

    def undo(self) -> None:
        """Run the steps from the last. One that fails stays, to be tried again."""
        while self.undo_steps:
            self.undo_steps[-1]()
            self.undo_steps.pop()


class Trash:
    """The deletions that can still be undone. For any thread."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._lock = threading.RLock()  # so that files are not erased while they are being put back
        self._held: dict[str, Deletion] = {}

    @property
    def deletions(self) -> list[Deletion]:
        """Newest first."""
        with self._lock:
            return list(reversed(self._held.values()))

    @contextmanager
    def deleting(self, what: Message, summary: Message | None = None) -> Iterator[Deletion]:
        """Delete within this, adding a step that puts each part back. If a part fails, the others are put back."""
        deletion_id = secrets.token_hex(6)
        summary = summary or Message("{what} was deleted.", what=what)
        deletion = Deletion(deletion_id, what, summary, self._scratch / f"deleted-{deletion_id}", [])
        with self._lock:
            try:
                yield deletion
            except BaseException:
                deletion.undo()
                raise
            deletion.until_s = time.monotonic() + UNDO_S
            self._held[deletion_id] = deletion

    def undo(self, deletion_id: str) -> None:
        """Put a thing back. Raises `NotFound`, or as a step does, after which it can be tried again."""
        with self._lock:
            if deletion_id not in self._held:
                raise NotFound(Message("It is too late to undo that."))
            self._held[deletion_id].undo()
            self._erase(deletion_id)

    def expire(self) -> None:
        """Erase the deletions whose time is up."""
        for deletion in list(self._held.values()):
            if not deletion.seconds_left:
                self._erase(deletion.id)

    def _erase(self, deletion_id: str) -> None:
        with self._lock:
            if deletion := self._held.pop(deletion_id, None):
                shutil.rmtree(deletion.files, ignore_errors=True)
