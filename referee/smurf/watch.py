"""The Smurf card game by camera: from the cards that land to hands."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from referee.calls import Choice, Findings, NameWatch, Question
from referee.game import Game, Move
from referee.hands import Sight
from referee.layout import Card, Layout
from referee.seats import Seat, hours_apart
from referee.smurf.cards import Character
from referee.smurf.moves import Hand, Skip
from referee.smurf.rules import Smurf
from referee.vocabulary import BACK

_SURE_LEAN = 0.45  # between two cards; with less, the players are asked whose is whose
_ARM_HOURS = 1.5  # an arm that comes from further off a seat is not clearly that player's
_UNKNOWN_S = 1.0  # before a card is asked about, since the next look may name it
_GONE_S, _ASKED_S = 0.7, 30.0  # for which a card that is no longer seen waits for its partner, and for its name
_AHEAD_HOURS = 3.5  # by which the arms must fit the next two better; lower skips hands that were not missed


@dataclass(eq=False)
class _Turned:
    card: Card
    time_s: float
    clock: float | None
    """Where the arm that laid it came from."""
    seen_s: float

    def lean(self, one: Seat, other: Seat, layout: Layout) -> float:
        """Above 0 it is more likely the first player's: by where it lies, in card widths, and by its arm."""
        nearer_px = math.dist(self.card.middle, other.edge(layout)) - math.dist(self.card.middle, one.edge(layout))
        lean = nearer_px / 2 / self.card.width_px
        if self.clock is not None:
            hours = hours_apart(self.clock, other.clock) - hours_apart(self.clock, one.clock)
            lean += 0.5 * hours / hours_apart(one.clock, other.clock)
        return lean

    def plainly_from(self, seats: Sequence[Seat]) -> str | None:
        near = [s.name for s in seats if self.clock is not None and hours_apart(s.clock, self.clock) < _ARM_HOURS]
        return near[0] if len(near) == 1 else None


class HandWatch(NameWatch):
    """A card counts once, when it lands, so that an undo stands and it may lie on any number of earlier ones."""

    seated = True

    def __init__(self) -> None:
        self._seen: set[int] = set()
        self._waiting: list[_Turned] = []
        self._booked: tuple[Hand, tuple[int, ...]] | None = None
        """The last hand, and its cards' ids."""
        self._question: tuple[Game, Question] | None = None
        self._unknown: tuple[int, ...] = ()
        self._ahead = 0.0
        self._expected: Game | None = None

    def look(self, sight: Sight, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if not isinstance(game, Smurf) or game.outcome:
            self._seen |= {card.id for card in sight.layout.cards}
            self._waiting, self._unknown, self._expected = [], (), game
            return Findings(questions=())
        if self._expected is None and game.begun:  # the camera has come back
            self._seen |= {card.id for card in sight.layout.cards}
        elif self._expected != game and not self._unknown:  # what was waiting has been tapped in
            self._waiting = []
        self._note(sight)
        moves = self._pair(game, seats, sight.layout)
        self._expected = reduce(lambda state, move: state.play(move)[0], moves, game)
        self._unknown = tuple(
            each.card.id for each in self._waiting if not each.card.label and sight.time_s - each.time_s > _UNKNOWN_S
        )
        if moves or (self._question and self._question[0] is not game):
            self._question = None
        return Findings(moves, questions=(self._question[1],) if self._question else ())

    def named(self, card_id: int, label: str) -> tuple[Move, Move] | None:
        for each in self._waiting:
            if each.card.id == card_id:
                each.card = replace(each.card, label=label)
        if not (self._booked and card_id in self._booked[1] and label in list(Character)):
            return None
        old, ids = self._booked
        first, second = (Character(label) if n == card_id else card for n, card in zip(ids, old.cards, strict=True))
        self._booked = replace(old, cards=(first, second)), ids
        return old, self._booked[0]

    def panel(self, game: Game) -> dict[str, object]:
        hand, ids = self._booked or (None, ())
        return {
            "unknown": self._unknown,
            "playing": [*ids, *(each.card.id for each in self._waiting if each.card.label)],
            "hand": hand and {"players": hand.players, "cards": hand.cards, "ids": ids},
            "note": None,
        }

    def _note(self, sight: Sight) -> None:
        """A card that goes before its partner comes was only being moved, unless it is being asked about."""
        cards = {card.id: card for card in sight.layout.cards}
        for card in cards.values():
            if card.id not in self._seen and not card.unsure:
                self._seen.add(card.id)
                self._waiting.append(_Turned(card, sight.time_s, sight.laid_from.get(card.id), sight.time_s))
        for each in self._waiting:
            if now := cards.get(each.card.id):
                each.card, each.seen_s = now if now.label else each.card, sight.time_s
        asked = any(each.card.id in self._unknown for each in self._waiting)
        self._waiting = [
            each
            for each in self._waiting
            if each.card.label != BACK and sight.time_s - each.seen_s <= (_ASKED_S if asked else _GONE_S)
        ]

    def _pair(self, game: Smurf, seats: Sequence[Seat], layout: Layout) -> tuple[Move, ...]:
        named = [each for each in self._waiting if each.card.label]
        if len(named) < 2:
            return ()
        earlier, later = named[-2:]
        arms = earlier.plainly_from(seats), later.plainly_from(seats)
        skips, game = self._skips(game, (earlier, later), seats)
        one, other = (next(seat for seat in seats if seat.name == name) for name in game.turn)
        lean = earlier.lean(one, other, layout) - later.lean(one, other, layout)
        if arms[0] and arms[0] == arms[1] and abs(lean) < 2 * _SURE_LEAN:
            self._waiting.remove(earlier)  # one player has moved cards about, or turned twice
            return ()
        self._waiting = []
        pair = (earlier, later) if lean > 0 else (later, earlier)
        first, second = (Character(each.card.label or "") for each in pair)
        hand = Hand((one.name, other.name), (first, second))
        self._booked = hand, tuple(each.card.id for each in pair)
        if first == second or abs(lean) > _SURE_LEAN or skips:
            return (*skips, hand)
        choices = Choice(one.name, hand), Choice(other.name, replace(hand, cards=(second, first))), Choice("Nobody")
        self._question = game, Question(f"hand {later.card.id}", f"Who turned {game.cast[first]}?", choices)
        return ()

    def _skips(self, game: Smurf, pair: Sequence[_Turned], seats: Sequence[Seat]) -> tuple[tuple[Move, ...], Smurf]:
        """When the arms are those of the next two, a hand went unseen."""
        later = game.play(Skip())[0]
        ahead = _misfit_hours(game.turn, pair, seats) - _misfit_hours(later.turn, pair, seats)
        self._ahead = max(self._ahead + ahead - 1, 0)
        if self._ahead < _AHEAD_HOURS:
            return (), game
        self._ahead = 0
        return (Skip(),), later


def _misfit_hours(names: Sequence[str], pair: Sequence[_Turned], seats: Sequence[Seat]) -> float:
    clocks = [seat.clock for seat in seats if seat.name in names]
    arms = [each.clock for each in pair if each.clock is not None]
    return min(sum(map(hours_apart, order, arms)) for order in (clocks, clocks[::-1]))
