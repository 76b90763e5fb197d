"""A player says what a card is: one that the camera did not know, or one that it misread."""

from collections.abc import Callable
from functools import partial

import numpy as np

from referee.core.game import Game, Illegal
from referee.core.messages import Message
from referee.observation.observation import Need
from tabletop.decks.changes import Relabelling, teach
from tabletop.decks.deck import DeckPicture
from tabletop.engine.engine import Engine
from tabletop.engine.name_corrections import NameCorrection, NamedCard
from tabletop.engine.referee import CameraReferee

_NO_NAMES = Message("The camera is not following a game whose cards have names. Start one on the Play page.")


def name_card(engine: Engine | None, card_id: int, typed: str, *, may_store: Callable[[], bool]) -> None:
    """Put the game right, and remember the card. Raises `Illegal`, `DeckError` or as the scorekeeper does."""
    if engine is None:
        raise Illegal(_NO_NAMES)
    naming, teach_card = engine.run(lambda referee: _rename(referee, card_id, typed))
    if teach_card and may_store():
        taught = teach_card()  # too slow for the engine's thread
        engine.run(lambda referee: referee.name_corrections.note_taught(naming, taught))


def propose_name(engine: Engine | None, card_id: int) -> dict[str, str]:
    """Return a word for each trait that can be read off a card on the table. Raises `Illegal`."""
    if engine is None:
        raise Illegal(_NO_NAMES)
    decks, game, (image, _) = engine.run(lambda each: (each.decks, _game(each).setup.game, _portrait(each, card_id)))
    return decks.propose(game, image)


def _game(referee: CameraReferee) -> Game:
    if not (referee.game and Need.NAMES in referee.active.observer.needs):
        raise Illegal(_NO_NAMES)
    return referee.game


def _portrait(referee: CameraReferee, card_id: int) -> tuple[np.ndarray, bool]:
    if (portrait := referee.link.evidence.portraits.get(card_id)) is None:
        raise Illegal(Message("That card has gone. Tap it again."))
    return portrait


def _rename(
    referee: CameraReferee, card_id: int, typed: str
) -> tuple[NameCorrection, Callable[[], list[Relabelling]] | None]:
    """Rename a card. Return that, and what teaches the card if all of it showed."""
    observer = referee.active.observer
    playing = _game(referee)
    game = playing.setup.game
    vocabulary = referee.decks.vocabulary(game)
    if (label := vocabulary.read(typed)) is None:
        examples = vocabulary.examples
        raise Illegal(
            Message('This game has no card "{typed}". Its names are like {names}.', typed=typed, names=examples)
        )
    image, whole = _portrait(referee, card_id)
    old = observer.label_of(card_id)
    moves = referee.active.standing_moves(referee.scorekeeper, playing)
    correction = observer.correction(card_id, label, playing, moves)
    if correction and correction.instead != correction.standing.move:
        referee.scorekeeper.overrule(correction.standing.number, correction.instead)
    referee.relabel(card_id, label)
    naming = referee.name_corrections.add(NamedCard(referee.active, card_id, old, label, booked=correction is not None))
    return naming, partial(teach, referee.decks, game, DeckPicture.of(label, image)) if whole else None
