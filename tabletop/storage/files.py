"""Reading and writing files with care."""

import os
import re
import secrets
import sys
import time
from pathlib import Path

Stamp = tuple[int, ...] | None
_RETRIES_S = 0.02, 0.05, 0.1, 0.2, 0.4, 0.8  # a virus scanner or a backup lets go within these


def stamp_of(path: Path) -> Stamp:
    """Return a value that changes whenever the file does."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_size, stat.st_ino


def read_at_most(path: Path, most_mb: int) -> bytes:
    """Return a file's content, cut one byte past the limit so that the caller can tell. Raises `OSError`."""
    with path.open("rb") as file:
        return file.read(most_mb * 1_000_000 + 1)


def is_half_written(path: Path) -> bool:
    """Return whether it is what a kill leaves of `write_whole`."""
    return re.fullmatch(r"[0-9a-f]{12}\.part", path.name) is not None


def replace_file(source: Path, target: Path) -> None:
    """As `Path.replace`, but it waits a little on Windows, which refuses while another program has either file open."""
    for pause_s in _RETRIES_S if sys.platform == "win32" else ():
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause_s)
        else:
            return
    source.replace(target)


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """Write a file so that a crash or a full disk leaves the old one, or none. Raises `OSError`.

    Only its owner can read a `private` one.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f"{secrets.token_hex(6)}.part")
    try:
        scratch.touch(0o600 if private else 0o666, exist_ok=False)
        with scratch.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        replace_file(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)
