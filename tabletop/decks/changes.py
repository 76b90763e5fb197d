"""What one piece of teaching did to a game's decks, so that it can be taken back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import Struct

from tabletop.decks.deck import Deck, DeckPicture
from tabletop.decks.store import DeckStore


class Relabelling(Struct, frozen=True):
    """One picture's name before and after."""

    deck: str
    picture: str
    old: str | None
    """None for one that was added."""
    new: str


def relabellings(before: Mapping[str, Deck], after: Mapping[str, Deck]) -> list[Relabelling]:
    """Return how decks differ, which are given by their ids."""
    old = {(deck_id, each.id): each.label for deck_id, deck in before.items() for each in deck.pictures}
    return [
        Relabelling(deck_id, each.id, old.get((deck_id, each.id)), each.label)
        for deck_id, deck in after.items()
        for each in deck.pictures
        if old.get((deck_id, each.id)) != each.label
    ]


def taught_picture(decks: DeckStore, changes: Sequence[Relabelling]) -> DeckPicture | None:
    """Return a picture whose teaching would make these changes again, if one is still there."""
    for change in sorted(changes, key=lambda each: each.old is not None):
        pictures = deck.pictures if (deck := decks.decks.get(change.deck)) else ()
        if picture := next((each for each in pictures if each.id == change.picture), None):
            return picture.called(change.new)
    return None


def teach(decks: DeckStore, game: str, picture: DeckPicture) -> list[Relabelling]:
    """Teach a card to a game's decks, and return what that changed."""
    before = decks.of_game(game)
    decks.teach_game(game, picture)
    return relabellings(before, decks.of_game(game))


def take_back(decks: DeckStore, changes: Sequence[Relabelling]) -> None:
    """Give the pictures their old names, unless they have had others since. A deck that is left empty goes."""
    old = {(each.picture, each.new): each.old for each in changes}

    def restored(deck: Deck) -> Deck:
        labels = ((old.get((each.id, each.label), each.label), each) for each in deck.pictures)
        return replace(deck, pictures=tuple(each.called(label) for label, each in labels if label))

    for deck_id in {each.deck for each in changes} & decks.decks.keys():
        decks.change(deck_id, restored)
        if decks.deck(deck_id).is_blank:
            decks.remove(deck_id)
