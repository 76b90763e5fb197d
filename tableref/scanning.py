"""`tableref scan`."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from itertools import count
from pathlib import Path

import click
import numpy as np

from tabletop.decks.deck import Deck
from tabletop.jobs.scan import SCANS, Scan, namer_for
from tabletop.wording import to_json
from vision.core.jpeg import to_jpeg
from vision.core.photos import PHOTO_SUFFIXES, PhotoError, read_photo

_MANY = 10  # photos, from which progress is shown even where no bar can be drawn


def scan_photos(given: Sequence[str], game: str, deck: Deck | None, out: Path | None, *, json_lines: bool) -> bool:
    """Print each photo's result as it comes. A folder stands for the photos in it. Returns whether all went well."""
    names = [name for each in given for name in _photos_in(each) or [each]]
    terminal = sys.stderr.isatty()
    succeeded = []
    read = partial(SCANS[game], namer=namer_for(game, deck))
    quiet = len(names) < 2 or not terminal
    with click.progressbar(names, label="Scanning", file=sys.stderr, show_pos=True, hidden=quiet) as bar:
        for name in bar:
            lines, error = _scan_one(name, read, out, json_lines)
            if not quiet:
                click.echo("\r\033[K", nl=False, err=True)  # wipe the bar, which is drawn again below
            for line in lines:
                click.echo(line)
            if error:
                click.echo(error, err=True)
            succeeded.append(not error)
            if not terminal and len(succeeded) % _MANY == 0:
                click.echo(f"Scanned {len(succeeded)}/{len(names)}", err=True)
    return all(succeeded)


def _photos_in(folder: str) -> list[str]:
    """Return the photos that lie directly in a folder, in order of name. What is no folder has none."""
    try:
        paths = [path for path in sorted(Path(folder).iterdir()) if not path.name.startswith(".")]
        return [str(path) for path in paths if path.suffix.lower() in PHOTO_SUFFIXES and not path.is_dir()]
    except OSError:
        return []


def _scan_one(
    name: str, read: Callable[[np.ndarray], Scan], out: Path | None, json_lines: bool
) -> tuple[list[str], str | None]:
    """Return lines for standard output, and one for standard error if something failed."""
    shown = click.format_filename(name)
    try:
        if os.path.isdir(name):  # noqa: PTH112, since `Path.is_dir` raises where it may not look
            raise PhotoError("it is a folder in which no photo was found")
        scan = read(read_photo(Path(name)))
    except PhotoError as error:
        return [to_json({"file": name, "error": str(error)})] if json_lines else [], f"{shown}: {error}"
    if json_lines:
        lines = [to_json({"file": name, **asdict(scan.layout)})]
    else:
        headline, *details = scan.words
        lines = [f"{shown}: {headline}", *(f"  {detail}" for detail in details)]
    if out is None:
        return lines, None
    try:
        saved = _save(out, Path(name).stem, to_jpeg(scan.picture()))
    except OSError as error:
        return lines, f"{shown}: cannot write its picture in {out} ({error.strerror})"
    return lines if json_lines else [*lines, f"  picture: {click.format_filename(saved)}"], None


def _save(folder: Path, stem: str, content: bytes) -> Path:
    """Write a picture under a name that is not taken: the folder may hold the photos themselves."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / (f"{stem}.jpg" if number == 1 else f"{stem}-{number}.jpg") for number in count(1))
    path = next(path for path in paths if not path.exists())
    path.write_bytes(content)
    return path
