"""A player says what a card is: one that the camera did not know, or one that it misread."""

from collections.abc import Callable
from functools import partial

from referee.core.game import Illegal, Move
from referee.core.messages import Message
from referee.observation.observation import Need
from tabletop.engine.active_game import ActiveGame
from tabletop.engine.engine import Engine
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.storage.entries import move_as_data
from vision.link import CardName

_NO_NAMES = Message("The camera is not following a game whose cards have names. Start one on the Play page.")


def name_card(engine: Engine | None, card_id: int, typed: str, *, store_picture: bool) -> None:
    """Put the game right, and remember the card. Raises `Illegal`, `DeckError` or as the scorekeeper does."""
    if engine is None:
        raise Illegal(_NO_NAMES)
    remember = engine.run(lambda referee: _rename(referee, card_id, typed))
    if remember and store_picture:
        remember()  # too slow for the engine's thread


def _rename(referee: CameraReferee, card_id: int, typed: str) -> Callable[[], None] | None:
    """Rename a card. Return how to teach the card, if all of it showed."""
    observer = referee.active.observer
    if not (referee.game and Need.NAMES in observer.needs):
        raise Illegal(_NO_NAMES)
    game = referee.game.setup.game
    vocabulary = referee.decks.vocabulary(game)
    if (label := vocabulary.read(typed)) is None:
        examples = vocabulary.examples
        raise Illegal(
            Message('This game has no card "{typed}". Its names are like {names}.', typed=typed, names=examples)
        )
    if (portrait := referee.link.evidence.portraits.get(card_id)) is None:
        raise Illegal(Message("That card has gone. Tap it again."))
    if correction := observer.correction(card_id, label):
        _overrule(referee.scorekeeper, referee.active, *correction)
    observer.rename(card_id, label)
    referee.link.corrections.append(CardName(card_id, label))
    referee.renew_task()  # by its old name, it would look like a new card
    image, whole = portrait
    return partial(referee.decks.teach_image, game, label, image) if whole else None


def _overrule(scorekeeper: Scorekeeper, active: ActiveGame, booked: Move, instead: Move | None) -> None:
    """Overrule only that very move, and only while it stands."""
    first = next((entry for move, entry in active.booked if move is booked), None)
    standing = next((each for each in scorekeeper.standing if each.first == first), None)
    if standing and standing.move != (instead and move_as_data(instead)):
        scorekeeper.overrule(standing.number, instead)
