"""The data folder as a whole: it is private, one server runs on it, and no run leaves litter for long."""

import os
import shutil
import stat
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tabletop.storage.files import is_half_written, write_whole

_ADDRESS = "server.url"
_STARTING_S = 30.0  # for which a second start waits to learn the first one's address
# Windows' groups by their SIDs, since their names are translated.
_SYSTEM_AND_ADMINISTRATORS = "*S-1-5-18", "*S-1-5-32-544"
_EVERYONE_AND_ALL_USERS = "*S-1-1-0", "*S-1-5-11", "*S-1-5-32-545"


class AlreadyRunning(Exception):
    """Another server has the folder."""

    def __init__(self, url: str | None) -> None:
        super().__init__(f"tableref is already running on this data folder{f', at {url}' if url else ''}.")
        self.url = url


def make_private(folder: Path) -> None:
    """Create the folder if need be, and close it to other accounts. Raises `OSError`."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if sys.platform == "win32":
        _close_on_windows(folder)
    elif (mode := stat.S_IMODE(folder.stat().st_mode)) & 0o077:
        with suppress(OSError):  # a disk that is read-only, or knows no owners, is still to be read
            folder.chmod(mode & ~0o077)


def _close_on_windows(folder: Path) -> None:
    """Set the folder's access list, since modes mean nothing there. What it holds inherits that."""
    with suppress(OSError, KeyError):  # as above; nor is anything changed without an account to name
        icacls = Path(os.environ["SYSTEMROOT"], "System32", "icacls.exe")
        account = f"{os.environ['USERDOMAIN']}\\{os.environ['USERNAME']}"
        command = [str(icacls), str(folder.absolute())]
        grants = [f"{each}:(OI)(CI)F" for each in (account, *_SYSTEM_AND_ADMINISTRATORS)]
        granted = subprocess.run([*command, "/grant:r", *grants], capture_output=True, check=False)
        if granted.returncode == 0:  # else the family would be locked out too
            others = ["/inheritance:r", "/remove:g", *_EVERYONE_AND_ALL_USERS]
            subprocess.run([*command, *others], capture_output=True, check=False)


def scratch_of(folder: Path) -> Path:
    """Return the place for files that must not outlast the server."""
    return folder / ".tableref-scratch"


@contextmanager
def sole_server(folder: Path) -> Iterator[None]:
    """Hold the folder, and clear what a killed server left. Raises `AlreadyRunning` or `OSError`.

    The system takes the lock back when its holder ends, however that happens.
    """
    lock = FileLock(folder / "server.lock")
    deadline_s = time.monotonic() + _STARTING_S
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            if (url := _address(folder)) or time.monotonic() > deadline_s:
                raise AlreadyRunning(url) from None
    try:
        _clear_litter(folder)
        yield
    finally:
        _clear_litter(folder)
        lock.release()


def announce(folder: Path, url: str) -> None:
    """Tell a second start where the server is."""
    with suppress(OSError):  # with a full disk, it learns only that one runs
        write_whole(folder / _ADDRESS, url.encode(), private=True)


def _address(folder: Path) -> str | None:
    with suppress(OSError, UnicodeError):
        return (folder / _ADDRESS).read_text("ascii")
    return None


def _clear_litter(folder: Path) -> None:
    shutil.rmtree(scratch_of(folder), ignore_errors=True)
    parts = (path for place in (".", "decks", "certificates", "replays/*") for path in folder.glob(f"{place}/*.part"))
    for path in (folder / _ADDRESS, *filter(is_half_written, parts)):
        with suppress(OSError):
            path.unlink()
