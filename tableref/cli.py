"""The command line. Exit codes: 0 for success, 1 when an input could not be read, 2 for a wrong call."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import platformdirs

from referee.game import Setting, Setup
from referee.registry import RULEBOOKS
from samples.printing.layout import PAPERS
from tableref import __version__, stored_games
from tableref.scanning import scan_photos
from tabletop.decks.deck import Deck, DeckError
from tabletop.decks.file import read_deck
from vision.network import ModelError

_GAMES = click.Choice([name for name, book in RULEBOOKS.items() if book.watch])
_NAMED_GAMES = click.Choice([name for name, book in RULEBOOKS.items() if book.vocabulary])
_deck_option = click.option(
    "--deck", type=click.Path(path_type=Path), metavar="FILE", help="Name the cards by this deck."
)
_data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("tableref", appauthor=False),
    help="Folder for the journal, settings, decks, replays and the log.",
)


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (ModelError, DeckError) as error:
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
    lan = click.option("--lan", is_flag=True, help="Turn phones on: serve HTTPS to those that you pair.")
    return port(_data_option(browser(lan(command))))


@main.command()
@click.option("--source", metavar="CAMERA|FILE|URL", help="A camera's number, a video, a photo or a stream.")
@_dashboard_options
def serve(source: str | None, port: int | None, data: Path, no_browser: bool, lan: bool) -> None:
    """Open the dashboard on the camera that was set up, or else on the guided set-up."""
    from tableref.dashboard import run_dashboard  # `scan` need not wait for the web server's imports

    run_dashboard(
        lambda table: table.show_source(source), port, data, browser=not no_browser, lan=lan, guided=not source
    )


@main.command()
@click.argument("game", type=_GAMES, default="twin-it")
@_dashboard_options
def demo(game: str, port: int | None, data: Path, no_browser: bool, lan: bool) -> None:
    """Open the dashboard on a simulated game."""
    from tableref.dashboard import run_dashboard

    run_dashboard(lambda table: table.show_demo(game), port, data, browser=not no_browser, lan=lan)


@main.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@click.option("--game", type=_GAMES, default="twin-it", help="The game on the table.")
@_deck_option
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each photo.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write annotated pictures here.")
def scan(photos: tuple[str, ...], game: str, deck: Path | None, as_json: bool, out: Path | None) -> None:
    """Find the cards, their matches and their names in photos, or with --game illusion their colours and the row."""
    if not scan_photos(photos, game, read_deck(deck) if deck else None, out, json_lines=as_json):
        sys.exit(1)


@main.command()
@click.argument("video", type=click.Path(path_type=Path))
@click.option("--game", type=_GAMES, default="twin-it", help="The game on the table.")
@click.option(
    "--seats", required=True, metavar="A@6,B@12", help="Each player's name and clock position in the picture."
)
@_deck_option
@click.option("--mode", help="One of the game's ways to play, such as triple. Default: the usual one.")
@click.option("--option", "numbers", multiple=True, metavar="NAME=N", help="Such as cards=39, minutes=5 or cast=1.")
@click.option("--teams", is_flag=True, help="Every second player round the table is in one team.")
@click.option("--forbidden", multiple=True, metavar="NAME", help="A player who has forbidden designs.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each event.")
def review(
    video: Path,
    game: str,
    seats: str,
    deck: Path | None,
    mode: str | None,
    numbers: tuple[str, ...],
    teams: bool,
    forbidden: tuple[str, ...],
    as_json: bool,
) -> None:
    """Referee a recording."""
    from tableref.reviewing import read_option, read_seats, review_video

    seated, mode = read_seats(seats), mode or ("teams" if teams else "forbidden" if forbidden else None)
    options: dict[str, Setting] = dict(map(read_option, numbers))
    if forbidden:
        options["forbidden"] = forbidden
    setup = Setup(game, mode or RULEBOOKS[game].usual_mode, tuple(seat.name for seat in seated), options)
    review_video(video, setup, seated, _deck_for(game, deck) if deck else None, json_lines=as_json)


def _deck_for(game: str, path: Path) -> Deck:
    deck = read_deck(path)
    try:
        return deck.for_game(game)
    except DeckError as error:
        raise DeckError(f"{path}: {error}") from error


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The deck file to write.")
@click.option("--game", type=_NAMED_GAMES, help="Check the names against this game's. Default: tell by the names.")
@click.option("--name", help="What to call the deck. Default: as its file.")
def teach(folder: Path, out: Path, game: str | None, name: str | None) -> None:
    """Make a deck from FOLDER/LABEL/*: photos of one card each, or pictures cropped to the card."""
    from tableref.teaching import teach_folder

    if not teach_folder(folder, out, game, name):
        sys.exit(1)


@main.command("print")
@click.argument("game", type=_GAMES)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Default: tableref-GAME.pdf.")
@click.option("--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", show_default=True)
def print_(game: str, out: Path | None, paper: str) -> None:
    """Write our own deck for a game as a PDF, to print on both sides."""
    from tableref.printing import print_deck

    print_deck(game, paper, out or Path(f"tableref-{game}.pdf"))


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
