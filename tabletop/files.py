"""Files in the data folder."""

import os
import re
import secrets
from pathlib import Path

Stamp = tuple[int, ...] | None


def stamp_of(path: Path) -> Stamp:
    """It changes whenever the file does."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_size, stat.st_ino


def is_half_written(path: Path) -> bool:
    """Whether it is what a kill leaves of `write_whole`."""
    return re.fullmatch(r"[0-9a-f]{12}\.part", path.name) is not None


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """Raises `OSError`. A crash or a full disk leaves the old file, or none. Only its owner reads a `private` one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f"{secrets.token_hex(6)}.part")
    try:
        scratch.touch(0o600 if private else 0o666, exist_ok=False)
        with scratch.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
