"""Of several copies on one data folder, only one lets its camera make moves. Else each move would count twice."""

import threading
import time
from pathlib import Path

from filelock import FileLock, Timeout

_AGAIN_S = 1.0
_TAKEN = "Another tableref is refereeing this game with its own camera. Close that one, and this one takes over."


class Lease:
    """For any thread. The system takes it back when its holder ends, however that happens."""

    def __init__(self, folder: Path | None) -> None:
        self._file = folder and FileLock(folder / "referee.lock", blocking=False, thread_local=False)
        self._lock, self._tried_s = threading.Lock(), -_AGAIN_S
        self.problem: str | None = None

    def take(self) -> bool:
        with self._lock:
            if self._file and not self._file.is_locked and time.monotonic() - self._tried_s >= _AGAIN_S:
                self._tried_s, self.problem = time.monotonic(), None
                try:
                    self._file.acquire()
                except Timeout:
                    self.problem = _TAKEN
                except (OSError, NotImplementedError):  # a folder that allows no lock must not end the refereeing
                    pass
            return self.problem is None

    def give_up(self) -> None:
        with self._lock:
            self._tried_s, self.problem = -_AGAIN_S, None
            if self._file:
                self._file.release()
