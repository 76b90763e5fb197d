"""The Smurf card game by camera: from the cards that land to hands."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from referee.core.calls import Choice, Question
from referee.core.direction import PlayDirection
from referee.core.game import Game, Illegal, Move, with_item
from referee.core.messages import Message, sentences, verbatim
from referee.core.observer import (
    NO_SUCH_MOVE,
    REREAD_S,
    UNKNOWN_S,
    UNSURE,
    Correction,
    Findings,
    Observer,
    StandingMove,
)
from referee.core.seats import Seat, misfit_hours
from referee.games.smurf.cards import Character
from referee.games.smurf.moves import Hand, ResumeDuel, Skip
from referee.games.smurf.resuming import borne_out, ways_to_resume, who_plays
from referee.games.smurf.rules import RECOUNT, Smurf
from referee.games.smurf.landed import TurnedCard
from referee.observation.layout import Card
from referee.observation.observation import Need
from referee.observation.table import TableState

_SURE_LEAN = 0.45  # between two cards; with less, the players are asked whose is whose
_GONE_S = 0.7  # for which a card that is no longer seen waits for its partner
_AHEAD_HOURS = 3.0  # by which the arms must fit the next two better, which takes two hands: one may be misjudged
_FADING_HOURS = 1  # of that evidence, with each hand; lower adds up chance errors
_HEAP_CARDS = 0.5  # card widths from a named card; higher overlooks a card that lands beside it
_MOST_HANDS = 20  # kept; more lets older cards be renamed
_MISSED_HANDS = sentences(Message("I may have missed some hands while I could not see."), RECOUNT)
_CHARACTERS = frozenset(Character)

_Pair = tuple[TurnedCard, TurnedCard]


@dataclass
class _SeenHand:
    """A hand that the camera saw, with its two cards in the players' order."""

    booked: Hand
    turned: _Pair
    by_others: bool = False
    """Whether its move may be an earlier observer's, or the players' answer to whose card is whose."""

    @property
    def cards(self) -> list[Card]:
        return [each.card for each in self.turned]

    @property
    def ids(self) -> list[int]:
        return [card.id for card in self.cards]

    def fits(self, hand: Hand) -> bool:
        """Return whether a hand is this one, either way round."""
        return hand.players == self.booked.players and set(hand.cards) == {card.label for card in self.cards}

    def with_card(self, hand: Hand, card_id: int, label: str) -> Hand:
        """Return the hand with one card renamed. The players may have said that it was the other's."""
        place = self.ids.index(card_id)
        old = self.cards[place].label
        if hand.cards[place] != old == hand.cards[1 - place]:
            place = 1 - place
        one, other = with_item(hand.cards, place, Character(label))
        return replace(hand, cards=(one, other))


@dataclass
class HandsMemory:
    """The observer's `memory`."""

    begun: bool = False
    """Whether a hand has been played, so that any cards which lie there are old."""
    left_over: list[str] = field(default_factory=list)
    """The labels of the last game's cards that lay there when this one was dealt."""
    undone: bool = False
    """Whether Undo or Redo has come since the last hand was seen, so that its cards may lie there without its move."""


class SmurfObserver(Observer):
    """Makes hands of the cards that land.

    A card counts once, when it lands, so that an undo stands and it may lie on any number of earlier ones.
    """

    needs = Need.NAMES
    seated = True

    def __init__(self) -> None:
        self.memory = HandsMemory()
        self._seen: set[int] = set()
        self._lay_at_first: set[int] = set()
        """The cards that lay there when it began to look."""
        self._waiting: list[TurnedCard] = []
        self._hands: deque[_SeenHand] = deque(maxlen=_MOST_HANDS)
        self._question: Question | None = None
        self._expected: Game | None = None
        self._ahead_hours = 0.0
        self._direction = PlayDirection()
        self._afresh_until_s: float | None = None
        self._lay_before_gap = False
        self._in_doubt: Smurf | None = None
        """The game as it stood after a gap, until it is known who plays. Any move makes another object of it."""
        self._ways: list[ResumeDuel] = []
        self._needs_recount = False

    @property
    def playing(self) -> list[int]:
        return [*(self._last.ids if self._last else ()), *(each.card.id for each in self._waiting if each.card.label)]

    @property
    def unnamed(self) -> Sequence[int]:
        return [each.card.id for each in self._unknown]

    def take_over(self, last: Self) -> None:
        self._seen |= set(last.playing)
        self.memory.left_over = last._labels_of(last.playing)

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        lay = any(card.label in _CHARACTERS for card in self.table.cards)
        if self._remember(table, seats):
            self._lay_before_gap = lay
            self._afresh_until_s = table.time_s + REREAD_S
        self._heed_taps(game)
        self.memory.begun |= isinstance(game, Smurf) and game.begun
        if not isinstance(game, Smurf) or game.outcome or (self._expected is None and self.memory.begun):
            self._seen.update(card.id for card in table.cards)
            if self._expected is None:
                self._lay_at_first = {card.id for card in table.cards}
            self._expected = game
            if isinstance(game, Smurf) and game.begun:
                self._direction.settle()
            return Findings()
        if self._expected is None:
            self._seen |= self._still_lying(self.memory.left_over)
        self._expected = game
        if self._afresh_until_s is not None:
            self._read_afresh(table, game, self._afresh_until_s)
            return UNSURE
        self._update_waiting(table)
        pair = self._pair(game)
        arms = [each.clock for each in pair or ()]
        moves: list[Move] = []
        if self._in_doubt:
            ways = borne_out(self._ways, arms, seats)
            if len(ways) > 1:
                return Findings(questions=(who_plays(ways, needs_a_tap=not pair),))
            moves += ways
            self._in_doubt = None
        if pair:
            moves += self._overdue(game, pair)
            if not (now := game.after(*moves)).outcome:
                moves += self._direction.update(now, arms, seats)
                moves += self._book(game.after(*moves), pair, arms)
        self._expected = game.after(*moves)
        self.memory.begun |= bool(moves)
        questions = (self._question,) if self._question else ()
        return Findings(moves, questions=(*questions, *self._direction.questions(self._expected)))

    def on_undo(self) -> None:
        self.memory.undone = True
        self._in_doubt = None
        self._waiting = []
        self._question = None

    def on_correction(self, was: Game, game: Game) -> None:
        assert isinstance(game, Smurf)
        self._heed_taps(was)
        if self._expected is not None and game.turn == was.turn:
            self._expected = game
        if self._in_doubt:
            self._in_doubt = game
            self._ways = ways_to_resume(game, battle_lies=any(way.battle for way in self._ways))

    def correction(self, card_id: int, label: str, game: Game, moves: Iterable[StandingMove]) -> Correction | None:
        self._heed_taps(game)
        if not (seen := self._hand_of(card_id)):
            waits = any(each.card.id == card_id for each in self._waiting)
            if waits or label not in _CHARACTERS or self.label_of(card_id) not in _CHARACTERS - {label}:
                return None
            moves = list(moves)
            seen = self._recall_hand(card_id, moves)
        for each in moves:
            answers = seen.by_others and not each.booked and not (seen is self._last and self._question)
            if isinstance(each.move, Hand) and (each.booked is seen.booked or (answers and seen.fits(each.move))):
                return Correction(each, seen.with_card(each.move, card_id, label) if label in _CHARACTERS else None)
        return None

    def rename(self, card_id: int, label: str) -> None:
        seen = self._hand_of(card_id)
        if seen and seen is self._last and self._question:
            self._question = None
            self._waiting = [*self._hands.pop().turned]  # to be asked about afresh
        for each in (*self._waiting, *(seen.turned if seen else ())):
            if each.card.id == card_id:
                each.card = replace(each.card, label=label)

    def unname(self, card_id: int, game: Game) -> None:
        if self._last and card_id in self._last.ids:
            one, other = self._waiting = [*self._hands.pop().turned]
            one.partner = other
            other.partner = one
            self._expected = game
        for each in self._waiting:
            if each.card.id == card_id:
                each.card = replace(each.card, label=None)

    def label_of(self, card_id: int) -> str | None:
        turned = (*self._waiting, *(each for seen in self._hands for each in seen.turned))
        return next((each.card.label for each in turned if each.card.id == card_id), super().label_of(card_id))

    def panel(self, game: Game) -> dict[str, object]:
        last = None if self._question else self._last
        return {
            "unknown": self.unnamed,
            "playing": self.playing,
            "hand": last and {"players": last.booked.players, "cards": [card.label for card in last.cards]},
            "note": _MISSED_HANDS if self._needs_recount else None,
        }

    @property
    def _last(self) -> _SeenHand | None:
        return self._hands[-1] if self._hands else None

    def _hand_of(self, card_id: int) -> _SeenHand | None:
        return next((seen for seen in self._hands if card_id in seen.ids), None)

    def _recall_hand(self, card_id: int, moves: Iterable[StandingMove]) -> _SeenHand:
        """Return the last hand from before this observer looked, if that card is plainly its own. Raises `Illegal`."""
        hand = next((each.move for each in moves if isinstance(each.move, Hand) and not each.booked), None)
        if hand is None or self.memory.undone or not self.seats:
            raise Illegal(NO_SUCH_MOVE)
        cards = [card for card in self.table.cards if card.id in self._lay_at_first and card.label in hand.cards]
        if Counter(card.label for card in cards) != Counter(hand.cards) or all(card.id != card_id for card in cards):
            raise Illegal(NO_SUCH_MOVE)
        one, other = (TurnedCard(card, self.table.time_s, None, self.table.time_s) for card in cards)
        seen = _SeenHand(
            hand, (one, other) if self._lean(hand.players, one, other) > 0 else (other, one), by_others=True
        )
        if len(self._hands) < _MOST_HANDS:
            self._hands.appendleft(seen)
        return seen

    @property
    def _unknown(self) -> list[TurnedCard]:
        return [each for each in self._waiting if not each.card.label and self.table.time_s - each.time_s > UNKNOWN_S]

    def _heed_taps(self, game: Game | None) -> None:
        """Drop what was waiting once it has been tapped in or answered, unless the tap only said who plays."""
        if self._in_doubt and game is not self._in_doubt:
            if game in [self._in_doubt.after(way) for way in self._ways]:
                self._expected = game
            self._in_doubt = None
        if game != self._expected:
            self._waiting = []
            self._question = None
            self._needs_recount = False

    def _read_afresh(self, table: TableState, game: Smurf, until_s: float) -> None:
        """Book no card that came in a gap. Unless the last hand lies as it did, more may have been played."""
        if table.time_s < until_s:
            return
        cards = [card for card in table.cards if card.label in _CHARACTERS]
        ids = {card.id for card in cards}
        last = self._last.cards if self._last else ()
        untouched = last and {card.id for card in last} <= ids <= self._seen
        self._afresh_until_s = None
        if untouched and not self._in_doubt:
            return
        self._seen.update(card.id for card in table.cards)
        if not self._hands:
            self._lay_at_first = ids
        self._waiting = []
        self._question = None
        self._needs_recount = True
        self._direction.settle()
        in_place = (card.is_within(1, old) for card in cards for old in last or cards)
        self._ways = ways_to_resume(game, battle_lies=any(in_place) or not self._lay_before_gap)
        self._in_doubt = game if game.battle or len(self._ways) > 1 else None

    def _update_waiting(self, table: TableState) -> None:
        """Note the cards that have come and gone. A card that goes before its partner comes was only being moved."""
        cards = {card.id: card for card in table.cards}
        for card in cards.values():
            if card.id not in self._seen and not card.unsure and (card.label or not _is_in_a_heap(card, table)):
                self._seen.add(card.id)
                self._waiting.append(TurnedCard(card, table.time_s, table.laid_from.get(card.id), table.time_s))
        for each in self._waiting:
            if now := cards.get(each.card.id):
                each.card = now if now.label else each.card
                each.seen_s = table.time_s
        waiting = [each for each in self._waiting if each.card.label is None or each.card.label in _CHARACTERS]
        for each in waiting:
            each.partner = each.partner if each.partner in waiting else None
        self._waiting = [each for each in waiting if each.partner or table.time_s - each.seen_s <= _GONE_S]
        for stranger in self._unknown:
            alone = (each for each in self._waiting if table.time_s - each.time_s > UNKNOWN_S and not each.partner)
            free = (each for each in alone if stranger.came_with(each))
            if stranger.card.id in cards and not stranger.partner and (other := next(free, None)):
                stranger.partner = other
                other.partner = stranger

    def _pair(self, game: Smurf) -> _Pair | None:
        """Return the two cards of a hand, once both have names."""
        named = [each for each in self._waiting if each.card.label]
        for each in named:
            if each.partner and each.partner in named:
                return each, each.partner
        if len(free := [each for each in named if not each.partner]) < 2:
            return None
        earlier, later = free[-2:]
        by_one = (mover := earlier.plainly_from(self.seats)) and mover == later.plainly_from(self.seats)
        if by_one and abs(self._lean(game.turn, earlier, later)) < 2 * _SURE_LEAN:
            self._waiting.remove(earlier)  # one player has moved cards about, or turned twice
            return None
        return earlier, later

    def _overdue(self, game: Smurf, pair: _Pair) -> list[Move]:
        """Return the moves for a question that play has gone on past.

        Its likelier answer is taken, and a hand that has no names is lost.
        """
        question = self._question
        self._question = None
        lost = any(each.partner and each not in pair for each in self._waiting)
        self._waiting = []
        if question and question.choices[0].move:
            return [question.choices[0].move]
        return [Skip()] if lost and not game.battle else []

    def _book(self, game: Smurf, pair: _Pair, arms: list[float | None]) -> list[Move]:
        """Return the moves that two cards make, or ask whose is whose."""
        later = game.after(Skip())
        ahead = misfit_hours(game.turn, arms, self.seats) - misfit_hours(later.turn, arms, self.seats)
        self._ahead_hours = max(self._ahead_hours + min(ahead, _AHEAD_HOURS) - _FADING_HOURS, 0)
        if skipped := self._ahead_hours >= _AHEAD_HOURS:  # the arms are the next two's, so a hand went unseen
            game = later
            self._ahead_hours = 0
        lean = self._lean(game.turn, *pair)
        one, other = game.turn
        pair = pair if lean > 0 else pair[::-1]
        first, second = (Character(each.card.label or "") for each in pair)
        hand = Hand((one, other), (first, second))
        self._hands.append(_SeenHand(hand, pair))
        self.memory.undone = False
        if first == second or abs(lean) > _SURE_LEAN or skipped:
            return [Skip(), hand] if skipped else [hand]
        self._hands[-1].by_others = True
        choices = Choice(verbatim(one), hand), Choice(verbatim(other), replace(hand, cards=(second, first)))
        self._question = Question(
            f"hand {pair[0].card.id}", Message("Who turned {character}?", character=game.cast[first]), choices
        )
        return []

    def _lean(self, players: Sequence[str], first: TurnedCard, second: TurnedCard) -> float:
        """Return a number that is above 0 if the first card is the first player's."""
        one, other = (next(seat for seat in self.seats if seat.name == name) for name in players)
        return first.lean(one, other, self.table.layout) - second.lean(one, other, self.table.layout)


def _is_in_a_heap(card: Card, table: TableState) -> bool:
    """Return whether an outline with no name lies on a named card, as a part of the heap beneath that."""
    return any(each.label and card.is_within(_HEAP_CARDS, each) for each in table.cards)
