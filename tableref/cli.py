"""The command line. Exit codes: 0 for success, 1 when an input could not be read, 2 for a wrong call."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import platformdirs

from referee.game import Setup
from referee.registry import RULEBOOKS
from tableref import __version__, stored_games
from tableref.scanning import scan_photos
from vision.network import ModelError

_GAMES = click.Choice([name for name, book in RULEBOOKS.items() if book.watch])
_data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("tableref", appauthor=False),
    help="Folder for the journal, settings, replays and the log.",
)


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ModelError as error:
            raise click.ClickException(str(error)) from error


@click.group("tableref", cls=_ServeByDefault, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Point a camera at a real table, and it referees the card game on it.

    With no command, it runs `serve`.
    """


def _dashboard_options(command: Callable[..., None]) -> Callable[..., None]:
    port = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8642, or the next free.")
    browser = click.option("--no-browser", is_flag=True, help="Only print the dashboard's address.")
    return port(_data_option(browser(command)))


@main.command()
@click.option("--source", metavar="CAMERA|FILE|URL", help="A camera's number, a video, a photo or a stream.")
@_dashboard_options
def serve(source: str | None, port: int | None, data: Path, no_browser: bool) -> None:
    """Open the dashboard on the first working camera."""
    from tableref.dashboard import run_dashboard  # `scan` need not wait for the web server's imports

    run_dashboard(lambda table: table.show_source(source), port, data, browser=not no_browser)


@main.command()
@click.argument("game", type=_GAMES, default="twin-it")
@_dashboard_options
def demo(game: str, port: int | None, data: Path, no_browser: bool) -> None:
    """Open the dashboard on a simulated game."""
    from tableref.dashboard import run_dashboard

    run_dashboard(lambda table: table.show_demo(game), port, data, browser=not no_browser)


@main.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@click.option("--game", type=_GAMES, default="twin-it", help="The game on the table.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each photo.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write annotated pictures here.")
def scan(photos: tuple[str, ...], game: str, as_json: bool, out: Path | None) -> None:
    """Find the cards and the matches in photos, or with --game illusion their colours and the row."""
    if not scan_photos(photos, game, out, json_lines=as_json):
        sys.exit(1)


@main.command()
@click.argument("video", type=click.Path(path_type=Path))
@click.option("--game", type=_GAMES, default="twin-it", help="The game on the table.")
@click.option(
    "--seats", required=True, metavar="A@6,B@12", help="Each player's name and clock position in the picture."
)
@click.option("--teams", is_flag=True, help="Every second player round the table is in one team.")
@click.option("--forbidden", multiple=True, metavar="NAME", help="A player who has forbidden designs.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each event.")
def review(video: Path, game: str, seats: str, teams: bool, forbidden: tuple[str, ...], as_json: bool) -> None:
    """Referee a recording."""
    from tableref.reviewing import read_seats, review_video

    seated, mode = read_seats(seats), "teams" if teams else "forbidden" if forbidden else RULEBOOKS[game].usual_mode
    setup = Setup(game, mode, tuple(seat.name for seat in seated), {"forbidden": forbidden} if forbidden else {})
    review_video(video, setup, seated, json_lines=as_json)


@main.command()
@_data_option
def games(data: Path) -> None:
    """List the games in the journal."""
    stored_games.list_games(data)


@main.command()
@click.argument("game_id", metavar="ID")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="A new file. Default: standard output.")
@_data_option
def export(game_id: str, out: Path | None, data: Path) -> None:
    """Write a game as JSON Lines. `tableref games` lists the ids."""
    stored_games.export_game(data, game_id, out)


@main.command("import")
@click.argument("files", metavar="FILE...", type=click.Path(path_type=Path), nargs=-1, required=True)
@_data_option
def import_(files: tuple[Path, ...], data: Path) -> None:
    """Add exported games to the journal."""
    if not stored_games.import_games(data, files):
        sys.exit(1)
