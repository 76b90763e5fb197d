"""Where the cards of a Twin It! game lie, and how they move. Who wins what is for the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from referee.core.game import Illegal
from referee.core.messages import Message
from referee.games.twin_it.cards import Design, Place, TwinCard


@dataclass(frozen=True)
class Pile:
    """One player's cards, of which only the top one shows."""

    size: int
    top: Design = None


@dataclass(frozen=True)
class TwinTable:
    """Where every card of the game lies."""

    piles: dict[str, Pile]
    """By player, clockwise."""
    lying: tuple[TwinCard, ...] = ()
    """The cards on the table, the forbidden ones, and one for each won pair."""
    trebles: tuple[TwinCard, ...] = ()
    """One for each set of three, which can be neither stolen nor lost."""

    @property
    def visible(self) -> Iterator[TwinCard]:
        """All that can be claimed (T4)."""
        yield from self.lying
        yield from (TwinCard(Place.PILE, name, pile.top) for name, pile in self.piles.items() if pile.size)

    def at(self, place: Place, owner: str | None = None) -> list[TwinCard]:
        return [card for card in self.visible if card.place == place and card.owner == owner]

    def sets_of(self, side: str) -> list[int]:
        """Return the size of each."""
        return [3] * sum(card.owner == side for card in self.trebles) + [2] * len(self.at(Place.WON, side))

    def next_flipper(self, first: str) -> str | None:
        """Return the first player who has a card, clockwise from `first` (T13)."""
        names = list(self.piles)
        start = names.index(first)
        return next((name for name in names[start:] + names[:start] if self.piles[name].size), None)

    def after(self, name: str) -> str:
        names = list(self.piles)
        return names[(names.index(name) + 1) % len(names)]

    def find(self, wanted: TwinCard, twin: Design = None) -> TwinCard | None:
        """Return the card that is meant. An unnamed one is taken to be `twin`, if it can be."""
        there = self.at(wanted.place, wanted.owner)
        for design in (wanted.design or twin, None):
            if found := next((card for card in there if card.design == design), None):
                return found
        return there[-1] if there and wanted.design is None and wanted.place != Place.TABLE else None

    def without(self, card: TwinCard) -> Self:
        if card.place == Place.PILE:
            assert card.owner
            return self._with_pile(card.owner, Pile(self.piles[card.owner].size - 1))
        index = self.lying.index(card)
        return replace(self, lying=self.lying[:index] + self.lying[index + 1 :])

    def laid(self, *cards: TwinCard) -> Self:
        return replace(self, lying=self.lying + cards)

    def flipped(self, name: str, face: Design = None, top: Design = None) -> Self:
        left = self.piles[name].size - 1
        return self._with_pile(name, Pile(left, top if left else None)).laid(TwinCard(design=face))

    def turned_over(self, card: TwinCard) -> Self:
        """Turn a card to its other face, which is not known yet. From a pile, it lands on the table."""
        return self.without(card).laid(TwinCard())

    def named(self, card: TwinCard) -> Self:
        """Give its design to a card whose face was not known."""
        blank = replace(card, design=None)
        if blank not in self.visible:
            raise Illegal(Message("Every card there is known already."))
        if card.place == Place.PILE:
            assert card.owner
            return self._with_pile(card.owner, replace(self.piles[card.owner], top=card.design))
        if card.place == Place.FORBIDDEN and card in self.lying:
            raise Illegal(Message("The forbidden cards must show three different designs."))
        return self.without(blank).laid(card)

    def pair_put_under(self, pair: TwinCard, name: str) -> Self:
        return self.without(pair)._with_pile(name, replace(self.piles[name], size=self.piles[name].size + 2))

    def all_flipped(self) -> Self:
        table = self.laid(*[TwinCard()] * sum(pile.size for pile in self.piles.values()))
        return replace(table, piles=dict.fromkeys(self.piles, Pile(0)))

    def lifted(self, wanted: Sequence[TwinCard], flipper: str) -> "LiftedCards":
        """Pick up the cards of a claim.

        Play is too quick for anyone to tap each flip, so a table card that was never reported counts as flipped in
        turn, from `flipper` on.
        """
        table = self
        held = list[TwinCard]()
        for card in sorted(wanted, key=lambda card: (card.place == Place.TABLE, card.design is None)):
            twin = next((each.design for each in (*held, *wanted) if each.design), None) or self._twins_on_table()
            while not (found := table.find(card, twin)):
                name = table.next_flipper(flipper) if card.place == Place.TABLE else None
                if name is None:
                    raise Illegal(_absence(card))
                table = table.flipped(name)
                flipper = table.after(name)
            table = table.without(found)
            held.append(replace(found, design=found.design or card.design))
        return LiftedCards(table, tuple(held), flipper)

    def _twins_on_table(self) -> Design:
        designs = [card.design for card in self.lying if card.design and card.place == Place.TABLE]
        return next((design for design in designs if designs.count(design) > 1), None)

    def _with_pile(self, name: str, pile: Pile) -> Self:
        return replace(self, piles=self.piles | {name: pile})


@dataclass(frozen=True)
class LiftedCards:
    """The two cards of a claim, and the table without them."""

    rest: TwinTable
    held: tuple[TwinCard, ...]
    flipper: str
    """Who is next, after any flips that had to be assumed."""

    @property
    def differ(self) -> bool:
        return len({card.design for card in self.held} - {None}) > 1

    @property
    def design(self) -> Design:
        return next((card.design for card in self.held if card.design), None)


def _absence(card: TwinCard) -> Message:
    return {
        Place.TABLE: Message("There is no such card left on the table."),
        Place.PILE: Message("That card is not on top of {owner}'s pile.", owner=card.owner),
        Place.WON: Message("{owner} has no such pair to steal. A set of three is safe.", owner=card.owner),
        Place.FORBIDDEN: Message("{owner} has no such forbidden card.", owner=card.owner),
    }[card.place]
