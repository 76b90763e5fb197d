"""Takes in files piece by piece, and reads them one at a time, apart from the game and its camera."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from referee.core.messages import Message, message_of
from tabletop.errors import NotFound
from tabletop.jobs.ask.footage import Footage, FootageError, read_footage

# For so long after its page was last heard of. Longer outlasts a locked phone, and holds a picture for longer.
_UPLOAD_KEPT_S = 120
_ANSWER_KEPT_S = 900
_JOBS_EACH = 3  # one for each of a few tabs; more lets one phone take more disk and memory


class UploadError(Exception):
    """A piece of a file cannot be taken. The message says why."""


@dataclass(eq=False)
class Job:
    """One photo or film, from its first byte to what was read from it."""

    asker: str
    seen_s: float
    """When its asker last sent or fetched any of it."""
    name: str = ""
    size_bytes: int = 0
    received_bytes: int = 0
    status: Literal["receiving", "waiting", "reading", "done", "closed"] = "receiving"
    progress: float | None = None
    """The share that has been read, where that is known."""
    footage: Footage | None = None
    problem: Message | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(8))


class JobQueue:
    """The open jobs. For any thread. A file lies in `scratch` only until it has been read, or its job is closed."""

    def __init__(self, scratch: Path, now_s: Callable[[], float] = time.monotonic) -> None:
        self._scratch = scratch
        self._now_s = now_s
        self._jobs: dict[str, Job] = {}
        self._lock = threading.RLock()
        self._worker = ThreadPoolExecutor(1, "ask")

    def begin(self, asker: str, name: str, size_bytes: int) -> Job:
        """Return a job that waits for a file's pieces."""
        return self._add(Job(asker, self._now_s(), name, size_bytes))

    def hold(self, asker: str, footage: Footage) -> Job:
        """Return a job of something that needs no reading."""
        return self._add(Job(asker, self._now_s(), status="done", footage=footage))

    def get(self, asker: str, job_id: str) -> Job:
        """Return a job, and keep it for a while longer. Raises `NotFound`, as it does for anyone else's."""
        job = self._jobs.get(job_id)
        if job is None or job.asker != asker:
            raise NotFound(Message("I no longer have that photo or film. Send it again."))
        job.seen_s = self._now_s()
        return job

    def receive(self, job: Job, offset: int, piece: bytes) -> None:
        """Add a piece that has not come before, and after the last queue the job. Raises `UploadError`."""
        with self._lock:
            if offset < job.received_bytes:
                return
            if job.status != "receiving" or offset != job.received_bytes or offset + len(piece) > job.size_bytes:
                raise UploadError(Message("The file did not arrive as it was announced. Send it again."))
            try:
                self._scratch.mkdir(parents=True, exist_ok=True)
                with self._path(job).open("ab") as file:
                    file.write(piece)
            except OSError as error:
                self.drop(job)
                full = Message(
                    "The laptop cannot hold the file ({cause}). Free some of its disk, or send a shorter film.",
                    cause=error.strerror,
                )
                raise UploadError(full) from error
            job.received_bytes += len(piece)
            if job.received_bytes == job.size_bytes:
                job.status = "waiting"
                self._worker.submit(self._read, job)

    def drop(self, job: Job) -> None:
        """Forget a job and its file. A film that is being read stops at its next frame."""
        with self._lock:
            self._jobs.pop(job.id, None)
            job.status = "closed"
            self._erase(job)

    def expire(self) -> None:
        """Drop the jobs whose askers have gone."""
        for job in list(self._jobs.values()):
            if self._now_s() - job.seen_s > (_UPLOAD_KEPT_S if job.status == "receiving" else _ANSWER_KEPT_S):
                self.drop(job)

    def close(self) -> None:
        for job in list(self._jobs.values()):
            self.drop(job)
        self._worker.shutdown()

    def _add(self, job: Job) -> Job:
        with self._lock:
            self._jobs[job.id] = job
            own = sorted(
                (each for each in self._jobs.values() if each.asker == job.asker), key=lambda each: each.seen_s
            )
            for stale in own[:-_JOBS_EACH]:
                self.drop(stale)
        return job

    def _read(self, job: Job) -> None:
        def report(progress: float | None) -> None:
            with self._lock:
                if job.status == "closed":
                    raise CancelledError
                job.status = "reading"
                job.progress = progress

        try:
            report(None)
            job.footage = read_footage(self._path(job), job.name, report)
        except CancelledError:
            pass
        except FootageError as error:
            job.problem = message_of(error)
        except Exception:
            logging.exception("A photo or film could not be read")
            job.problem = Message("Something went wrong while I was reading {file}.", file=job.name)
        self._erase(job)
        job.status = "done"

    def _path(self, job: Job) -> Path:
        return self._scratch / f"asked-{job.id}"

    def _erase(self, job: Job) -> None:
        with suppress(OSError):  # Windows refuses while it is being read, and the worker then erases it
            self._path(job).unlink()
