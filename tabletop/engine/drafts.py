"""Works out the entry for a move, an undo, a redo or an overrule. None changes the game. Each may raise `Illegal`."""

from typing import Any

from referee.core.game import Illegal, Move
from referee.core.messages import Message, message_of
from tabletop.engine.game_clock import GameTime
from tabletop.storage.entries import Dropped, Entry, MoveSource, move_as_data, move_from
from tabletop.storage.history import History
from tabletop.storage.position import Position

_REOPENED_MS = 30_000  # put back on a clock that had run out; less rings the bell again before anyone can act


def draft_move(history: History, when: GameTime, move: Move, source: MoveSource) -> Entry:
    if history.position.result:
        raise Illegal(Message("The game is over."))
    game, ruling = history.position.game.play(move)
    if game.countdown and not history.position.countdown:
        when = GameTime(when.time, 0)
    return _entry(history, when, Position(game), source, action="move", move=move_as_data(move), ruling=ruling)


def draft_undo(history: History, when: GameTime) -> Entry:
    if not history.past:
        raise Illegal(Message("There is nothing to undo."))
    return _entry(history, when, history.position_at(history.past[-1]), action="undo")


def draft_redo(history: History, when: GameTime) -> Entry:
    if not history.future:
        raise Illegal(Message("There is nothing to redo."))
    return _entry(history, when, history.position_at(history.future[-1]), action="redo")


def draft_overrule(history: History, when: GameTime, target: int, instead: Move | None) -> Entry:
    """Strike a move out, or put another in its place. Later moves stay, unless the rules cannot make them fit."""
    before, ((struck, struck_on), *later) = history.split_at(target)
    if struck.source == "clock":
        raise Illegal(Message("The clock cannot be overruled. Use undo."))
    game, ruling = struck_on.play(instead) if instead else (before, None)
    dropped = []
    reruled = {}
    restated = {}
    for played, played_on in later:
        try:
            stored = move_from(played.move, history.book)
            *lead_in, move = moves = game.restated(stored, played_on)
            game, again = game.after(*lead_in).play(move)
        except Illegal as refusal:
            dropped.append(Dropped(played.number, played.ruling.event, message_of(refusal)))
            continue
        if again != played.ruling:
            reruled[played.number] = again
        if move != stored or tuple(map(move_as_data, lead_in)) != played.lead_in:
            restated[played.number] = tuple(map(move_as_data, moves))
    return _entry(
        history,
        when,
        Position(game),
        action="overrule",
        target=target,
        move=instead and move_as_data(instead),
        ruling=ruling,
        dropped=tuple(dropped),
        reruled=reruled,
        restated=restated,
    )


def _entry(history: History, when: GameTime, after: Position, source: MoveSource = "person", **fields: Any) -> Entry:
    if after.countdown and not history.position.countdown and when.play_ms >= after.countdown.duration_ms:
        when = GameTime(when.time, after.countdown.duration_ms - _REOPENED_MS)
    return Entry(number=history.length + 1, source=source, **when._asdict(), **after.score._asdict(), **fields)
