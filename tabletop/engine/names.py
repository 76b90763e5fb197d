"""A player says what a card is: one that the camera did not know, or one that it misread."""

from referee.core.calls import NameWatch
from referee.core.game import Illegal, Move
from tabletop.engine.active_game import ActiveGame
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.storage.entries import move_as_data

_NO_NAMES = "The camera is not following a game whose cards have names. Start one on the Play page."


def name_card(umpire: CameraReferee | None, card_id: int, typed: str) -> None:
    """The game is put right, and the card is remembered. Raises `Illegal`, `DeckError` or as the scorekeeper does."""
    if umpire is None:
        raise Illegal(_NO_NAMES)
    with umpire.paused() as (sitting, game):
        if not (game and isinstance(sitting.observer, NameWatch)):
            raise Illegal(_NO_NAMES)
        vocabulary, roll = umpire.desk.cupboard.vocabulary(game.setup.game), umpire.perception.roll
        if (label := vocabulary.read(typed)) is None:
            raise Illegal(f'This game has no card "{typed}". Its names are like {vocabulary.examples}.')
        if (portrait := roll.portrait(card_id)) is None:
            raise Illegal("That card has gone. Tap it again.")
        if correction := sitting.observer.correction(card_id, label):
            _overrule(umpire.desk.scorekeeper, sitting, *correction)
        roll.tell(card_id, label)
        sitting.observer.named(card_id, label)
        sitting.namings += 1
    image, whole = portrait
    if whole and umpire.desk.camera.current.store_pictures:
        umpire.desk.cupboard.remember(game.setup.game, label, image)


def _overrule(scorekeeper: Scorekeeper, sitting: ActiveGame, booked: Move, instead: Move | None) -> None:
    """Only that very move, and only while it stands."""
    first = next((entry for move, entry in sitting.entries if move is booked), None)
    standing = (
        next((each for each in scorekeeper.position.moves() if each.first == first), None)
        if scorekeeper.position
        else None
    )
    if standing and standing.move != (instead and move_as_data(instead)):
        scorekeeper.overrule(standing.number, instead)
