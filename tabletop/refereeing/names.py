"""A player says what a card is: one that the camera did not know, or one that it misread."""

from referee.calls import NameWatch
from referee.game import Illegal
from tabletop.games.entries import move_as_data
from tabletop.refereeing.umpire import Umpire


def name_card(umpire: Umpire | None, card_id: int, typed: str) -> None:
    """The game is put right, and the card is remembered. Raises `Illegal`, `DeckError` or as the scorekeeper does."""
    sitting, game = umpire.sitting() if umpire else (None, None)
    if not (umpire and sitting and game and isinstance(sitting.watch, NameWatch)):
        raise Illegal("The camera is not following a game whose cards have names. Start one on the Play page.")
    keeper, cupboard = umpire.desk.keeper, umpire.desk.cupboard
    vocabulary = cupboard.vocabulary(game.setup.game)
    if (label := vocabulary.read(typed)) is None:
        raise Illegal(f'This game has no card "{typed}". Its names are like {vocabulary.examples}.')
    if (portrait := umpire.lookout.roll.portrait(card_id)) is None:
        raise Illegal("That card has gone. Tap it again.")
    with umpire.paused():
        umpire.lookout.roll.tell(card_id, label)
        if (correction := sitting.watch.named(card_id, label)) and (position := keeper.position):
            booked, instead = correction
            entry = next((each for each in position.moves() if each.move == move_as_data(booked)), None)
            if entry and instead != booked:
                keeper.overrule(entry.number, instead)
    image, whole = portrait
    if whole:
        cupboard.remember(game.setup.game, label, image)
