"""The status with which each refusal is answered."""

from collections.abc import Callable, Mapping

from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue

from referee.game import Illegal
from tabletop.database import StoreError
from tabletop.decks.cupboard import NoSuchDeck
from tabletop.decks.deck import DeckError
from tabletop.games.journal import JournalError
from tabletop.games.scorekeeper import NoSuchGame, Stale
from tabletop.live import SourceError
from tabletop.refereeing.docket import NoSuchCase
from tabletop.replays.archive import ReplayError
from tabletop.stored import SettingsError
from tabletop.training.roster import NoSuchChild
from tabletop.training.trainer import NoSuchRound
from tabletop.trash import NotInTrash

_STATUS = {
    NoSuchGame: 404,
    NoSuchDeck: 404,
    ReplayError: 404,
    Stale: 409,
    NoSuchCase: 409,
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


def refusing(routes: Blueprint, beside: Callable[[], Mapping[str, object]] = dict) -> Blueprint:
    """`beside` gives the fields that go with the `error`."""

    def refuse(error: Exception) -> ResponseReturnValue:
        words = f"That cannot be done: {error}." if isinstance(error, DeckError) else str(error)
        return jsonify(error=words, **beside()), _STATUS[type(error)]

    for kind in _STATUS:
        routes.register_error_handler(kind, refuse)
    return routes
