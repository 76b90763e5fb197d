"""Games as JSON for the screens. Programs rely on these fields: add, but never change."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from referee.core.words import counted
from referee.games.registry import RULEBOOKS, is_known
from referee.observation.observation import Need
from tabletop.storage.entries import Entry, Heading
from tabletop.storage.history import History, Played, Position
from tabletop.wording import to_builtins

_RECENT_MOVES = 6


def catalogue() -> list[dict[str, Any]]:
    """The games, with what must be asked to start each mode."""
    return [
        {
            **{name: getattr(book, name) for name in ("name", "title", "summary", "seating")},
            "camera": True,
            "slaps": Need.SLAPS in book.observer.needs,
            "modes": [
                {
                    **{name: to_builtins(getattr(mode, name)) for name in ("name", "title", "summary", "options")},
                    "players": [mode.players[0], mode.players[-1]],
                    "usual": mode.name == book.usual_mode,
                }
                for mode in book.modes
            ],
        }
        for book in RULEBOOKS.values()
    ]


def summary(heading: Heading, last: Entry | None) -> dict[str, Any]:
    """A line in the list of games. It needs no replay."""
    standing = {"scores": last.scores if last else {}, "outcome": last.outcome if last else None}
    return _plain({**_described(heading), **standing, "entries": last.number if last else 0})


def revision(history: History | None) -> str:
    return f"{history.heading.id}.{history.length}" if history else ""


def sheet(history: History) -> dict[str, Any]:
    """The game that is on the table."""
    recent = moves(islice(history.position.moves(), _RECENT_MOVES))
    return {
        **at(history, history.position),
        "revision": revision(history),
        "ruling": recent[0]["ruling"] if recent else None,
        "recent": recent,
        "notes": _notes(history),
        "can_undo": history.can_undo,
        "can_redo": history.can_redo,
    }


def at(history: History, position: Position) -> dict[str, Any]:
    game, (scores, outcome) = position.game, position.standing
    return _plain(
        {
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
    )


def moves(played: Iterable[Played]) -> list[dict[str, Any]]:
    return [to_builtins(each) for each in played]


def _described(heading: Heading) -> dict[str, Any]:
    """A game that is not `known` goes by its stored names."""
    titles: dict[str, object] = {"title": heading.setup.game, "mode_title": heading.setup.mode, "known": False}
    if is_known(heading.setup):
        book = RULEBOOKS[heading.setup.game]
        titles = {"title": book.title, "mode_title": book.mode(heading.setup.mode).title, "known": True}
    return {"id": heading.id, "started": heading.started, **to_builtins(heading.setup), **titles}


def _notes(history: History) -> list[str]:
    """What the last entry did besides a move, and any moves that a corrected rule has cost."""
    notes, last, position = [], history.last, history.position
    if last and last.action == "overrule":
        lost = (
            f"{counted(len(last.dropped), 'later move')} no longer fit:" if last.dropped else "No other move was lost."
        )
        notes += [f"The move was {'changed' if last.move else 'struck out'}. {lost}"]
        notes += [f"Dropped: “{each.event}” {each.reason}" for each in last.dropped]
    if position.lapsed and not position.result:
        notes.append(
            f"Today's rules refuse {counted(position.lapsed, 'stored move')}. Check the score before going on."
        )
    return notes


def _plain(fields: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = to_builtins(fields)
    return plain
