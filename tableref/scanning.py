"""`tableref scan`."""

import os
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from itertools import count
from pathlib import Path

import click
import numpy as np

from tableref.console import print_line, shown_progress
from tabletop.decks.deck import Deck
from tabletop.jobs.scan import SCANS, Scan, namer_for
from tabletop.wording import to_json
from vision.core.jpeg import to_jpeg
from vision.core.photos import PHOTO_SUFFIXES, PhotoError, read_photo


def scan_photos(given: Sequence[str], game: str, deck: Deck | None, out: Path | None, *, json_lines: bool) -> bool:
    """Print each photo's result as it comes. A folder stands for the photos in it. Returns whether all went well."""
    names = [name for each in given for name in _photos_in(each) or [each]]
    read = partial(SCANS[game], namer=namer_for(game, deck))
    succeeded = []
    with shown_progress("Scanning", "Scanned {}", least_step=10) as show:
        for name in names:
            succeeded.append(_scan_one(name, read, out, json_lines))
            show(len(succeeded), len(names))
    return all(succeeded)


def _photos_in(folder: str) -> list[str]:
    """Return the photos that lie directly in a folder, in order of name. What is no folder has none."""
    try:
        paths = [path for path in sorted(Path(folder).iterdir()) if not path.name.startswith(".")]
        return [str(path) for path in paths if path.suffix.lower() in PHOTO_SUFFIXES and not path.is_dir()]
    except OSError:
        return []


def _scan_one(name: str, read: Callable[[np.ndarray], Scan], out: Path | None, json_lines: bool) -> bool:
    """Print one photo's result, and return whether all went well."""
    shown = click.format_filename(name)
    try:
        if os.path.isdir(name):  # noqa: PTH112, since `Path.is_dir` raises where it may not look
            raise PhotoError("it is a folder in which no photo was found")
        scan = read(read_photo(Path(name)))
    except PhotoError as error:
        if json_lines:
            print_line(to_json({"file": name, "error": str(error)}))
        print_line(f"{shown}: {error}", err=True)
        return False
    print_line(to_json({"file": name, **asdict(scan.layout)}) if json_lines else f"{shown}: " + "\n  ".join(scan.words))
    if out:
        try:
            saved = _save(out, Path(name).stem, to_jpeg(scan.picture()))
        except OSError as error:
            print_line(f"{shown}: cannot write its picture in {out} ({error.strerror})", err=True)
            return False
        if not json_lines:
            print_line(f"  picture: {click.format_filename(saved)}")
    return True


def _save(folder: Path, stem: str, content: bytes) -> Path:
    """Write a picture under a name that is not taken: the folder may hold the photos themselves."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / (f"{stem}.jpg" if number == 1 else f"{stem}-{number}.jpg") for number in count(1))
    path = next(path for path in paths if not path.exists())
    path.write_bytes(content)
    return path
