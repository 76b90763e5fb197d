"""The status with which each refusal is answered."""

from functools import partial

from flask import Flask, jsonify, request
from flask.typing import ResponseReturnValue

from referee.core.game import Illegal
from referee.core.messages import Message, message_of
from tabletop.capture.source_manager import SourceError
from tabletop.decks.deck import DeckError
from tabletop.desktop.shortcut import ShortcutError
from tabletop.engine.engine import Engine
from tabletop.engine.taps import Stale
from tabletop.errors import NotFound
from tabletop.evidence.replays.store import ReplayError
from tabletop.jobs.ask.queue import UploadError
from tabletop.storage.database import StoreError
from tabletop.storage.settings_file import SettingsError
from tabletop.views.table import game_state

_STATUS = {
    NotFound: 404,
    ReplayError: 404,
    Stale: 409,
    ShortcutError: 409,
    Illegal: 422,
    SettingsError: 422,
    SourceError: 422,
    DeckError: 422,
    UploadError: 422,
    StoreError: 503,
}


def answer_refusals(app: Flask, engine: Engine) -> None:
    """Answer each refusal with its message. The scorekeeper's routes add the game as it stands."""

    def refuse(status: int, error: Exception) -> ResponseReturnValue:
        is_fragment = isinstance(error, DeckError)
        said = Message("That cannot be done: {cause}.", cause=error) if is_fragment else message_of(error)
        game = game_state(engine.snapshot) if request.blueprint in ("games", "history") else {}
        return jsonify(error=said, **game), status

    for kind, status in _STATUS.items():
        app.register_error_handler(kind, partial(refuse, status))
