"""`tableref games`, `export` and `import`."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from referee.core import limits
from referee.core.messages import all_of
from referee.core.names import visible_name, without_hidden_signs
from tableref.outputs import write_output
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.errors import NotFound
from tabletop.storage import exports
from tabletop.storage.data_folder import make_private
from tabletop.storage.database import StoreError
from tabletop.storage.files import read_at_most
from tabletop.wording import to_json


@contextmanager
def _scorekeeper(data: Path) -> Iterator[Scorekeeper]:
    try:
        with suppress(OSError):  # opening the journal says why
            make_private(data)
        with closing(Scorekeeper(data)) as scorekeeper:
            yield scorekeeper
    except (StoreError, NotFound) as error:
        raise click.ClickException(str(error)) from error


def list_games(data: Path, *, json_lines: bool) -> None:
    with _scorekeeper(data) as scorekeeper:
        games = scorekeeper.games()
    for game in games:
        click.echo(to_json(game) if json_lines else _in_words(game))
    if not games:
        click.echo("No games yet.", err=True)


def _in_words(game: dict[str, Any]) -> str:
    started = game["started"].astimezone()
    result = game["outcome"].headline if game["outcome"] else "Not finished."
    players = all_of(visible_name(name) or "\ufffd" for name in game["players"])
    return without_hidden_signs(f"{game['id']}  {started:%Y-%m-%d %H:%M}  {game['title']}: {players}. {result}")


def export_game(data: Path, game_id: str, out: Path | None) -> None:
    with _scorekeeper(data) as scorekeeper:
        content = exports.exported(scorekeeper.record(game_id))
    if out is None:
        click.echo(content, nl=False)
        return
    try:
        if out.is_file():
            exports.read_game(read_at_most(out, limits.EXPORT_MB))
    except exports.GameFileError as error:
        raise click.ClickException(f"{out} exists and is not an exported game. Choose another --out.") from error
    except OSError as error:
        raise click.ClickException(f"cannot write {out}: {error.strerror}") from error
    write_output(out, content)


def import_games(data: Path, files: Sequence[Path]) -> bool:
    """Import each file, and return whether all were read."""
    all_read = True
    with _scorekeeper(data) as scorekeeper:
        for path in files:
            try:
                content = read_at_most(path, limits.EXPORT_MB)
            except OSError as error:
                click.echo(f"{path}: {error.strerror}", err=True)
                all_read = False
                continue
            games, refusals = exports.import_file(str(path), content, scorekeeper.import_game)
            for game in games:
                click.echo(f"{game.file}: {'imported as' if game.new else 'already here as'} {game.id}")
            for refusal in refusals:
                click.echo(refusal, err=True)
                all_read = False
    return all_read
