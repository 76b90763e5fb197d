"""The rules of Twin It! with everyone for themselves, T1 to T14."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

from referee.core.game import Game, Illegal, Move, Outcome, Ruling, SetTurn, Setup, Stop, not_playing
from referee.core.messages import Message, sentences
from referee.games.twin_it.cards import Design, Place, TwinCard
from referee.games.twin_it.moves import Claim, Flip, Mistake, Scramble, ShowFaces, Split, Stalemate
from referee.games.twin_it.table import LiftedCards, Pile, TwinTable

_SETS_TO_WIN = 5
_FORBIDDEN_CARDS = 3
_FREE = (Place.TABLE, Place.PILE)


@dataclass(frozen=True, kw_only=True)
class TwinIt(Game):
    """The game with slaps, in which five sets win."""

    sides: dict[str, tuple[str, ...]]
    """Who wins and loses sets, with its players: each player alone, or a team."""
    table: TwinTable
    boxed: int
    flipper: str | None
    """Who flips next if they have a card. None when anyone may."""
    uncovered: tuple[str | None, ...] = ()
    """The piles whose top card was won since the last flip."""

    @classmethod
    def deal(cls, setup: Setup) -> Self:
        return cls._dealt(setup, {name: (name,) for name in setup.players}, setup.names("forbidden"))

    @classmethod
    def _dealt(cls, setup: Setup, sides: dict[str, tuple[str, ...]], handicapped: Collection[str]) -> Self:
        forbidden = tuple(TwinCard(Place.FORBIDDEN, side) for side in handicapped for _ in range(_FORBIDDEN_CARDS))
        each, boxed = divmod(setup.number("cards") - len(forbidden), len(setup.players))
        table = TwinTable(dict.fromkeys(setup.players, Pile(each)), forbidden)
        return cls(setup=setup, sides=sides, table=table, boxed=boxed, flipper=setup.players[0])

    @property
    def scores(self) -> dict[str, int]:
        return {side: len(self.table.sets_of(side)) for side in self.sides}

    @property
    def turn(self) -> tuple[str, ...]:
        name = self.flipper and self.table.next_flipper(self.flipper)
        return (name,) if name else ()

    @property
    def prompt(self) -> Message:
        if self.turn:
            return Message("{name} flips next.", name=self.turn[0])
        if any(pile.size for pile in self.table.piles.values()):
            return Message("Anyone may flip next.")
        return Message("The piles are empty. Does anything still match?")

    @property
    def view(self) -> dict[str, object]:
        return {
            "members": self.sides,
            "sets": {side: self.table.sets_of(side) for side in self.sides},
            "sets_to_win": _SETS_TO_WIN,
            "goals": self._goals,
            "forbidden": {side: len(self.table.at(Place.FORBIDDEN, side)) for side in self.sides},
            "piles": {name: pile.size for name, pile in self.table.piles.items()},
        }

    @property
    def _goals(self) -> dict[str, int]:
        """T22: the sets that each side needs."""
        own = self.setup.each("sets")
        return {side: min(own.get(name, _SETS_TO_WIN) for name in names) for side, names in self.sides.items()}

    def members(self, side: str) -> tuple[str, ...]:
        return self.sides.get(side, ())

    def restated(self, move: Move, was: Self) -> tuple[Move, ...]:
        match move:
            case Flip(by) if self.turn not in ((), (by,)):
                return SetTurn((by,)), move
            case Claim(cards=(one, other)) | Scramble(cards=(one, other)) | Split(cards=(one, other)):
                return (replace(move, cards=(self._followed(one, was), self._followed(other, was))),)
        return (move,)

    def _followed(self, card: TwinCard, was: Self) -> TwinCard:
        """Return a card as it lies now: a correction may have given a won pair to another side."""
        if card.place != Place.WON or self.table.find(self._placed(card)):
            return card
        richer = (side for side, sets in self.scores.items() if sets > was.scores[side])
        return replace(card, owner=next(richer, card.owner))

    def _play(self, move: Move) -> tuple[Self, Ruling]:
        match move:
            case Flip():
                return self._flipped(move)
            case ShowFaces():
                return self._shown(move.cards)
            case Claim():
                game, ruling = self._held((move.by, move.by), move.cards)
                seen = Message("I saw who took the cards.")
                return game, replace(ruling, reason=sentences(seen, ruling.reason)) if move.taken else ruling
            case Scramble():
                return self._scrambled(move)
            case Split():
                return self._split(self._lift(move.cards))
            case Mistake():
                return self._mistaken(move.by, "T11", Message("A wrong slap costs a pair."))
            case Stalemate():
                return self._stalled()
            case Stop():
                reason = Message("When you stop early, whoever is ahead wins.")
                return self._stopped("T13", replace(self._most_sets(), reason=reason))
            case SetTurn():
                (seat,), ruling = self._seats_to_go_on(move, 1, "T2")
                return replace(self, flipper=self.players[seat]), ruling
        raise Illegal(Message("That move belongs to the one-minute game."))

    def _side_of(self, name: str) -> str:
        for side, players in self.sides.items():
            if name == side or name in players:
                return side
        raise not_playing(name)

    def _paused(self, flipper: str) -> Self:
        """Return the game after a break in play, which `flipper` takes up."""
        return replace(self, flipper=flipper)

    def _flipped(self, flip: Flip) -> tuple[Self, Ruling]:
        self.seat_of(flip.by)
        if not self.table.piles[flip.by].size:
            raise Illegal(Message("{name} has no card left to flip.", name=flip.by))
        self.require_turn(flip.by)
        table = self.table.flipped(flip.by, flip.face or None, flip.top or None)
        game = replace(self, table=table, flipper=table.after(flip.by), uncovered=())
        event = Message("{name} flips a card.", name=flip.by)
        return game, Ruling("T2", event, Message("Look at the table, and at the top of every pile."))

    def _placed(self, card: TwinCard) -> TwinCard:
        """Return the card with its owner as the table knows them."""
        if (card.place == Place.TABLE) != (card.owner is None):
            raise Illegal(Message("A card on the table has no owner, and any other card needs one."))
        side = card.owner and self._side_of(card.owner)
        return TwinCard(card.place, card.owner if card.place == Place.PILE else side, card.design or None)

    def _shown(self, cards: Sequence[TwinCard]) -> tuple[Self, Ruling]:
        table = self.table
        for card in cards:
            table = table.named(self._placed(card))
        event = Message("New faces are showing.")
        return replace(self, table=table), Ruling("T4", event, Message("Any face that shows can be claimed."))

    def _lift(self, cards: Sequence[TwinCard]) -> LiftedCards:
        one, other = map(self._placed, cards)
        if one.place == other.place == Place.WON:
            raise Illegal(Message("Cards that have been won are not a new pair."))
        if one.place == other.place == Place.PILE and one.owner == other.owner:
            raise Illegal(Message("A pile shows only one card."))
        return self.table.lifted((one, other), self.flipper or self.players[0])

    def _scrambled(self, scramble: Scramble) -> tuple[Self, Ruling]:
        one, other = scramble.hands
        if not one or not other:
            raise Illegal(Message("A claim needs a hand on each card."))
        for name in (*one, *other):
            self.seat_of(name)
        game, ruling = self._held((one[0], other[0]), scramble.cards)
        if len(set(one)) > 1 or len(set(other)) > 1:
            clause = "T9" if ruling.clause == "T3" else ruling.clause
            ruling = Ruling(
                clause, ruling.event, sentences(Message("The hand underneath has the card."), ruling.reason)
            )
        return game, ruling

    def _held(self, holders: tuple[str, str], cards: Sequence[TwinCard]) -> tuple[Self, Ruling]:
        sides = {self._side_of(name) for name in holders}
        lift = self._lift(cards)
        if lift.differ and len(sides) == 1:
            return self._mistaken(holders[0], "T11", Message("Those two look alike, but they are not twins."))
        for name in holders:
            side = self._side_of(name)
            if not lift.differ and self._is_banned(side, lift.design, lift.held):
                return self._mistaken(name, "T14", Message("That design is forbidden for {side}.", side=side))
        return self._won(holders, lift) if len(sides) == 1 else self._split(lift)

    def _is_banned(self, side: str, design: Design, held: Sequence[TwinCard]) -> bool:
        if any(card.place == Place.FORBIDDEN and card.owner == side for card in held):
            return True
        return design is not None and TwinCard(Place.FORBIDDEN, side, design) in self.table.lying

    def _won(self, holders: tuple[str, str], lift: LiftedCards) -> tuple[Self, Ruling]:
        side = self._side_of(holders[0])
        table = lift.rest
        won = TwinCard(Place.WON, side, lift.design)
        piles = tuple(c.owner for c in lift.held if c.place == Place.PILE)
        robbed = next((card.owner for card in lift.held if card.place == Place.WON), None)
        third = next((c for c in table.visible if c.design and c.design == won.design and c.place in _FREE), None)
        wins = Message("{side} wins a pair!", side=side)
        if robbed == side:
            event = Message("{side}'s pair becomes a set of three.", side=side)
            ruling = Ruling("T7", event, Message("It still counts one, but now it is safe."))
        elif robbed:
            event = Message("{side} takes {robbed}'s pair!", side=side, robbed=robbed)
            ruling = Ruling("T7", event, Message("The third card steals the pair."))
        elif third:
            table = table.turned_over(third)
            ruling = Ruling("T12", wins, Message("Three twins were showing. Turn the third one over."))
        elif set(piles) & set(self.uncovered):
            event = Message("A chain! {side} wins a pair.", side=side)
            ruling = Ruling("T8", event, Message("Taking a pile's top card showed another twin."))
        else:
            ruling = Ruling("T3", wins, Message("The two cards are twins."))
        table = replace(table, trebles=(*table.trebles, won)) if robbed else table.laid(won)
        return replace(self, table=table, uncovered=(*self.uncovered, *piles))._paused(holders[0]), ruling

    def _split(self, lift: LiftedCards) -> tuple[Self, Ruling]:
        if lift.differ:
            raise Illegal(Message("Those two are not twins, and each player has only one. Play on."))
        staying = [card for card in lift.held if card.place not in _FREE]
        table = lift.rest.laid(*staying, *[TwinCard()] * (len(lift.held) - len(staying)))
        advice = (
            Message("Count to three, and turn both over."),
            Message("Turn over only the loose card."),
            Message("Both stay as they are."),
        )
        ruling = Ruling("T10", Message("One card each: nobody wins."), advice[len(staying)])
        return replace(self, table=table)._paused(lift.flipper), ruling

    def _mistaken(self, name: str, clause: str, reason: Message) -> tuple[Self, Ruling]:
        side = self._side_of(name)
        table = self.table
        player = name if name in self.players else min(self.sides[side], key=lambda mate: table.piles[mate].size)
        if pairs := table.at(Place.WON, side):
            table = table.pair_put_under(pairs[-1], player)
            event = Message("Oops! {name} puts a pair under the pile.", name=name)
        else:
            event = Message("Oops! But {side} has no pair to lose.", side=side)
        return replace(self, table=table)._paused(player), Ruling(clause, event, reason)

    def _stalled(self) -> tuple[Self, Ruling]:
        if seen := [name for name, pile in self.table.piles.items() if pile.top]:
            raise Illegal(Message("{name} still has cards to flip.", name=seen[0]))
        if self._match_shows():
            raise Illegal(Message("Look again: two cards still match."))
        game = replace(self, table=self.table.all_flipped(), outcome=self._most_sets())
        return game, Ruling("T13", Message("Nothing is left to match."), Message("Count your sets."))

    def _match_shows(self) -> bool:
        return any(
            one.design == other.design
            and not one.place == other.place == Place.WON
            and not all(self._is_banned(side, one.design, ()) for side in self.sides)
            for one, other in combinations([card for card in self.table.visible if card.design], 2)
        )

    def _most_sets(self) -> Outcome:
        goals = self._goals
        ahead = {side: sets - goals[side] for side, sets in self.scores.items()}
        if len(set(goals.values())) == 1:
            return Outcome.best_of(ahead, Message("The cards ran out, so the most sets wins."))
        return Outcome.best_of(ahead, Message("The cards ran out, so whoever is nearest to their goal wins."))

    def _result(self) -> Outcome | None:
        for side, sets in self.scores.items():
            if sets >= (goal := self._goals[side]):
                reason = (
                    Message("Five sets win.")
                    if goal == _SETS_TO_WIN
                    else Message("With a head start, {goal} sets win.", goal=goal)
                )
                return Outcome.won_by(side, reason)
        all_seen = all(card.design and card.place != Place.PILE for card in self.table.visible)
        return self._most_sets() if all_seen and not self._match_shows() else None


class ForbiddenDesigns(TwinIt):
    """The game in which some players may not claim three designs."""

    @classmethod
    def deal(cls, setup: Setup) -> Self:
        if not setup.names("forbidden"):
            raise Illegal(Message("Pick who plays with forbidden designs."))
        return super().deal(setup)
