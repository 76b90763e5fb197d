"""Keeps an observer's `memory` with its game, so that a restart or another camera books nothing twice."""

from contextlib import suppress
from typing import Any

import msgspec

from referee.core.observer import Observer
from tabletop.engine.scorekeeper import Scorekeeper

_NOTE = "table"


class _MemoryNote(msgspec.Struct):
    """The memory as JSON."""

    memory: Any


class StoredMemory:
    """One observer's memory of the game on the table. Making it gives the observer what the last one left."""

    def __init__(self, scorekeeper: Scorekeeper, game_id: str, observer: Observer) -> None:
        self._scorekeeper = scorekeeper
        self._game_id = game_id
        self._observer = observer
        stored = type(observer.memory)()  # what it has taken over from the last game is yet to be saved
        with suppress(msgspec.ValidationError):  # it then reads the table afresh
            if note := scorekeeper.note(game_id, _NOTE, _MemoryNote):
                observer.memory = stored = msgspec.convert(note.memory, type(observer.memory))
        self._saved = msgspec.to_builtins(stored)

    def save(self) -> None:
        if (memory := msgspec.to_builtins(self._observer.memory)) != self._saved:
            self._saved = memory
            self._scorekeeper.set_note(self._game_id, _NOTE, _MemoryNote(memory))
