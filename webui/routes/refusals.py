"""The status with which each refusal is answered."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from flask import Blueprint, Flask, jsonify
from flask.typing import ResponseReturnValue

from referee.core.game import Illegal
from referee.core.messages import Message, message_of
from tabletop.capture.source_manager import SourceError
from tabletop.decks.deck import DeckError
from tabletop.decks.store import NoSuchDeck
from tabletop.desktop.shortcut import ShortcutError
from tabletop.engine.ruling_log import NoSuchRuling
from tabletop.engine.scorekeeper import NoSuchGame
from tabletop.engine.taps import Stale
from tabletop.evidence.replays.store import ReplayError
from tabletop.storage.database import StoreError
from tabletop.storage.journal import JournalError
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.trash import NotInTrash
from tabletop.trainer.profile_store import NoSuchChild
from tabletop.trainer.trainer import NoSuchRound

_Routes = TypeVar("_Routes", Flask, Blueprint)
_STATUS = {
    NoSuchGame: 404,
    NoSuchDeck: 404,
    ReplayError: 404,
    Stale: 409,
    NoSuchRuling: 409,
    ShortcutError: 409,
    Illegal: 422,
    SettingsError: 422,
    SourceError: 422,
    DeckError: 422,
    NoSuchChild: 404,
    NoSuchRound: 404,
    NotInTrash: 404,
    JournalError: 503,
    StoreError: 503,
}


def refusing(routes: _Routes, beside: Callable[[], Mapping[str, object]] = dict) -> _Routes:
    """Have the app answer refusals, or a blueprint answer them with more fields `beside` the `error`."""

    def refuse(status: int, error: Exception) -> ResponseReturnValue:
        is_fragment = isinstance(error, DeckError)
        said = Message("That cannot be done: {cause}.", cause=error) if is_fragment else message_of(error)
        return jsonify(error=said, **beside()), status

    for kind, status in _STATUS.items():
        routes.register_error_handler(kind, partial(refuse, status))
    return routes
