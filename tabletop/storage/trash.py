"""What was just deleted. It can be put back for a short while, after which nothing of it remains."""

import math
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

UNDO_S = 60.0


class NotInTrash(Exception):
    def __init__(self) -> None:
        super().__init__("It is too late to undo that.")


@dataclass(eq=False)
class Deletion:
    id: str
    what: str
    """Such as "Owl's profile"."""
    files: Path
    """Where its files may be moved to. Anything else is held in memory, by the steps that put it back."""
    steps: list[Callable[[], object]] = field(default_factory=list)
    until_s: float = math.inf

    @property
    def seconds_left(self) -> int:
        return max(math.ceil(self.until_s - time.monotonic()), 0)


class Trash:
    """For any thread."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._lock = threading.RLock()
        self._held: dict[str, Deletion] = {}

    @property
    def deletions(self) -> list[Deletion]:
        """Newest first."""
        with self._lock:
            return list(reversed(self._held.values()))

    @contextmanager
    def deleting(self, what: str) -> Iterator[Deletion]:
        """Delete within this, adding a step that puts each part back. If a part fails, the others are put back."""
        deletion_id = secrets.token_hex(6)
        deletion = Deletion(deletion_id, what, self._scratch / f"deleted-{deletion_id}")
        with self._lock, ExitStack() as failed:
            failed.callback(_put_back, deletion)
            yield deletion
            failed.pop_all()
            deletion.until_s = time.monotonic() + UNDO_S
            self._held[deletion_id] = deletion
        timer = threading.Timer(UNDO_S, self._erase, [deletion_id])
        timer.daemon = True
        timer.start()

    def undo(self, deletion_id: str) -> None:
        """Raises `NotInTrash`, or as a step does, after which it can be tried again."""
        with self._lock:
            if deletion_id not in self._held:
                raise NotInTrash
            _put_back(self._held[deletion_id])
            self._erase(deletion_id)

    def _erase(self, deletion_id: str) -> None:
        with self._lock:
            if deletion := self._held.pop(deletion_id, None):
                shutil.rmtree(deletion.files, ignore_errors=True)


def _put_back(deletion: Deletion) -> None:
    while deletion.steps:
        deletion.steps[-1]()
        deletion.steps.pop()
