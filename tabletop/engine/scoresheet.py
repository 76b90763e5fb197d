"""Games for the screens, with their messages yet to be worded. Programs rely on these fields: add, but never change."""

from itertools import islice
from typing import Any

from referee.core.messages import Message, Plural, sentences
from referee.games.registry import RULEBOOKS, is_known
from referee.observation.observation import Need
from tabletop.storage.entries import Entry, Heading
from tabletop.storage.history import History
from tabletop.storage.position import Played, Position
from tabletop.wording import fields_of

_RECENT_MOVES = 6


def catalogue() -> list[dict[str, Any]]:
    """Return the games, with what must be asked to start each mode."""
    return [
        {
            **fields_of(book, "name", "title", "summary", "seating"),
            "camera": True,
            "seated": book.observer.seated,
            "slaps": Need.SLAPS in book.observer.needs,
            "modes": [
                {
                    **fields_of(mode, "name", "title", "summary", "options"),
                    "players": [mode.players[0], mode.players[-1]],
                    "usual": mode.name == book.usual_mode,
                }
                for mode in book.modes
            ],
        }
        for book in RULEBOOKS.values()
    ]


def summary(heading: Heading, last: Entry | None) -> dict[str, Any]:
    """Return a line in the list of games. It needs no replay."""
    standing = fields_of(last, "scores", "outcome") if last else {"scores": {}, "outcome": None}
    return {**_described(heading), **standing, "entries": last.number if last else 0}


def revision(history: History | None) -> str:
    return f"{history.heading.id}.{history.length}" if history else ""


def on_table(history: History) -> dict[str, Any]:
    """Return the game as it stands, with what can be done to it."""
    recent = moves(history.position, _RECENT_MOVES)
    last = _news(history)
    return {
        **at(history, history.position),
        "revision": revision(history),
        "ruling": recent[0]["ruling"] if recent else None,
        "news": last and fields_of(last, "number", "ruling"),
        "recent": recent,
        "notes": _notes(history),
        "can_undo": bool(history.past),
        "can_redo": bool(history.future),
    }


def at(history: History, position: Position) -> dict[str, Any]:
    """Return the game at any of its positions."""
    game = position.game
    scores, outcome = position.score
    return {
        **_described(history.heading),
        "players": game.players,
        "sides": list(scores),
        "scores": scores,
        "scored_in": history.book.mode(game.setup.mode).scored_in,
        "outcome": outcome,
        "turn": () if outcome else game.turn,
        "prompt": None if outcome else game.prompt,
        "table": game.view,
    }


def moves(position: Position, most: int | None = None) -> list[dict[str, Any]]:
    """Return the moves that led to a position, newest first."""
    fields = "number", "source", "move", "ruling", "first", "time"
    return [fields_of(played, *fields) for played in islice(position.moves(), most)]


def _described(heading: Heading) -> dict[str, Any]:
    """Return how a game was set up. One that is not `known` goes by its stored names."""
    setup = heading.setup
    titles: dict[str, object] = {"title": setup.game, "mode_title": setup.mode, "known": False}
    if is_known(setup):
        book = RULEBOOKS[setup.game]
        titles = {"title": book.title, "mode_title": book.mode(setup.mode).title, "known": True}
    return {**fields_of(heading, "id", "started"), **vars(setup), **titles}


def _news(history: History) -> Played | None:
    """Return the last move that stands and is no routine. Its ruling is the one that every screen shows."""
    routine = {move.kind for move in history.book.moves if move.routine}
    return next((played for played in history.position.moves() if played.move["kind"] not in routine), None)


def _notes(history: History) -> list[Message]:
    """Return what recent overrules did, and any moves that a corrected rule has cost.

    What an overrule did to later play stays for some moves, since the camera may make the next at once.
    """
    notes = []
    for entry in islice(history.steps(), _RECENT_MOVES):
        changed = [
            Message("Changed too: “{was}” is now “{now}”", was=played.ruling.event, now=ruling.event)
            for number, ruling in entry.reruled.items()
            if (played := history.entered.get(number)) and played.ruling.event != ruling.event
        ]
        if entry.action == "overrule" and (entry is history.last or entry.dropped or changed):
            done = Message("The move was changed.") if entry.move else Message("The move was struck out.")
            lost = Plural("{count} later move no longer fit:", "{count} later moves no longer fit:", len(entry.dropped))
            notes.append(sentences(done, lost if entry.dropped else Message("No other move was lost.")))
            notes += [Message("Dropped: “{event}” {why}", event=each.event, why=each.reason) for each in entry.dropped]
            notes += changed
    if history.position.lapsed and not history.position.result:
        notes.append(
            Plural(
                "Today's rules refuse {count} stored move. Check the score before going on.",
                "Today's rules refuse {count} stored moves. Check the score before going on.",
                history.position.lapsed,
            )
        )
    return notes
