"""Writes the file that `--out` names, and destroys none."""

import filecmp
import itertools
import shutil
from pathlib import Path

import click

from tabletop.storage.files import write_whole


def write_output(out: Path, content: bytes) -> None:
    """Write a file. What was there is kept beside it, under a name that is printed. Raises `ClickException`."""
    shown = click.format_filename(out)
    try:
        if out.is_file() and (size := out.stat().st_size) and (size != len(content) or out.read_bytes() != content):
            click.echo(f"The old {shown} is now {click.format_filename(_keep_copy(out))}.")
        write_whole(out, content)
    except OSError as error:
        raise click.ClickException(f"cannot write {shown}: {error.strerror}") from error


def _keep_copy(path: Path) -> Path:
    """Copy a file to `NAME.bak`, or `NAME.2.bak` and so on where that holds something else."""
    names = itertools.chain([f"{path.name}.bak"], (f"{path.name}.{number}.bak" for number in itertools.count(2)))
    for copy in map(path.with_name, names):
        if not (copy.exists() or copy.is_symlink()):
            return Path(shutil.copy2(path, copy))
        if copy.is_file() and not copy.samefile(path) and filecmp.cmp(path, copy, shallow=False):
            break
    return copy
