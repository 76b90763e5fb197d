"""`tableref print`."""

from pathlib import Path

import click

from samples.art.printing.pdf import deck_pdf
from tableref.outputs import write_output
from tabletop.storage.files import read_at_most


def print_deck(game: str, paper: str, out: Path) -> None:
    """Write our deck of a game as a PDF, but never over another kind of file."""
    shown = click.format_filename(out)
    try:
        if out.is_file() and read_at_most(out, 1)[:4] not in (b"", b"%PDF"):
            raise click.ClickException(f"{shown} exists and is not a PDF. Choose another --out.")
    except OSError as error:
        raise click.ClickException(f"cannot write {shown}: {error.strerror}") from error
    write_output(out, deck_pdf(game, paper))
    click.echo(f"{shown}: print it at 100%, on both sides, flipped on the long edge.")
