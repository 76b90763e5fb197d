"""The Smurf card game by camera: from the cards that land to hands."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from referee.core.calls import Choice, Question
from referee.core.direction import PlayDirection
from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message, sentences, verbatim
from referee.core.observer import NO_SUCH_MOVE, REREAD_S, UNSURE, Correction, Findings, Observer, StandingMove
from referee.core.seats import Seat, misfit_hours
from referee.games.smurf.cards import CHARACTERS, Character
from referee.games.smurf.landed import SURE_LEAD, CardPair, LandedCard, Landings, side_lead
from referee.games.smurf.moves import Hand, Skip
from referee.games.smurf.resuming import DuelRecovery, who_plays
from referee.games.smurf.rules import RECOUNT, Smurf
from referee.games.smurf.seen_hand import SeenHand
from referee.observation.observation import Need
from referee.observation.table import TableState

_SKIP_HOURS = 3.0  # by which the arms must fit the next two players better; lower skips a hand for one misjudged arm
_FADING_HOURS = 1  # of that evidence, with each hand; lower adds up chance errors
_IN_PLACE_CARDS = 1  # card widths from the last hand; higher takes other cards for a battle that still lies there
_MOST_HANDS = 20  # kept; more lets older cards be renamed
_MISSED_HANDS = sentences(Message("I may have missed some hands while I could not see."), RECOUNT)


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
    """Makes hands of the cards that land. A card counts only then, so it may lie on any number of earlier ones."""

    needs = Need.NAMES
    seated = True

    def __init__(self) -> None:
        self.memory = HandsMemory()
        self._landings = Landings()
        self._direction = PlayDirection()
        self._hands: deque[SeenHand] = deque(maxlen=_MOST_HANDS)
        self._lay_at_first: set[int] = set()
        """The ids of the cards that lay there when it began to look."""
        self._question: Question | None = None
        """Whose card is whose, in the last hand."""
        self._expected: Game | None = None
        """The game as the last update left it, so that any difference is a tap."""
        self._skip_hours = 0.0
        """The evidence that the next two players are playing already, so that a hand went unseen."""
        self._reread_s: float | None = None
        """When the table will have been read afresh, after a gap."""
        self._had_cards_before_gap = False
        self._recovery: DuelRecovery | None = None
        self._needs_recount = False

    @property
    def unnamed(self) -> Sequence[int]:
        return [each.card.id for each in self._landings.unnamed(self.table.time_s)]

    def take_over(self, last: Self) -> None:
        self._landings.seen |= set(last._playing)
        self.memory.left_over = last._labels_of(last._playing)

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        had_cards = any(card.label in CHARACTERS for card in self.table.cards)
        if self._remember(table, seats):
            self._had_cards_before_gap = had_cards
            self._reread_s = table.time_s + REREAD_S
        self._note_taps(game)
        is_first_look = self._expected is None
        is_begun = isinstance(game, Smurf) and game.begun
        self._expected = game
        self.memory.begun |= is_begun
        if not isinstance(game, Smurf) or game.outcome or (is_first_look and self.memory.begun):
            self._landings.seen.update(card.id for card in table.cards)
            if is_first_look:
                self._lay_at_first = {card.id for card in table.cards}
            if is_begun:
                self._direction.settle()
            return Findings()
        if is_first_look:
            self._landings.seen |= self._still_lying(self.memory.left_over)
        if self._reread_s is not None:
            if table.time_s >= self._reread_s:
                self._reread_s = None
                self._start_afresh(game)
            return UNSURE
        return self._follow(game)

    def on_undo(self) -> None:
        self.memory.undone = True
        self._recovery = None
        self._drop_waiting()

    def on_correction(self, was: Game, game: Game) -> None:
        assert isinstance(game, Smurf)
        self._note_taps(was)
        if self._expected is not None and game.turn == was.turn:
            self._expected = game
        if self._recovery:
            self._recovery = DuelRecovery(game, battle_lies=self._recovery.ways[0].battle)

    def correction(self, card_id: int, label: str, game: Game, moves: Iterable[StandingMove]) -> Correction | None:
        self._note_taps(game)
        if not (seen := self._hand_of(card_id)):
            waits = any(each.card.id == card_id for each in self._landings.waiting)
            if waits or label not in CHARACTERS or self.label_of(card_id) not in CHARACTERS - {label}:
                return None
            moves = list(moves)
            seen = self._recall_hand(card_id, moves)
        for each in moves:
            answers = seen.by_others and not each.booked and not (seen is self._last and self._question)
            if isinstance(each.move, Hand) and (each.booked is seen.booked or (answers and seen.fits(each.move))):
                return Correction(each, seen.with_card(each.move, card_id, label) if label in CHARACTERS else None)
        return None

    def rename(self, card_id: int, label: str) -> None:
        seen = self._hand_of(card_id)
        if seen and seen is self._last and self._question:
            self._question = None
            self._landings.waiting = [*self._hands.pop().pair]  # to be asked about afresh
        for each in (*self._landings.waiting, *(seen.pair if seen else ())):
            each.rename(card_id, label)

    def unname(self, card_id: int, game: Game) -> None:
        if self._last and card_id in self._last.ids:
            one, other = self._landings.waiting = [*self._hands.pop().pair]
            one.pair_with(other)
            self._expected = game
        for each in self._landings.waiting:
            each.rename(card_id, None)

    def label_of(self, card_id: int) -> str | None:
        landed = (*self._landings.waiting, *(each for seen in self._hands for each in seen.pair))
        return next((each.card.label for each in landed if each.card.id == card_id), super().label_of(card_id))

    def panel(self, game: Game) -> dict[str, object]:
        last = None if self._question else self._last
        return {
            "unknown": self.unnamed,
            "playing": self._playing,
            "hand": last and {"players": last.booked.players, "cards": [card.label for card in last.cards]},
            "note": _MISSED_HANDS if self._needs_recount else None,
        }

    @property
    def _last(self) -> SeenHand | None:
        return self._hands[-1] if self._hands else None

    @property
    def _playing(self) -> list[int]:
        """The ids of the last hand's cards, and of those named cards that wait for a partner."""
        waiting = [each.card.id for each in self._landings.waiting if each.card.label]
        return self._last.ids + waiting if self._last else waiting

    def _hand_of(self, card_id: int) -> SeenHand | None:
        return next((seen for seen in self._hands if card_id in seen.ids), None)

    def _recall_hand(self, card_id: int, moves: Iterable[StandingMove]) -> SeenHand:
        """Return the last hand from before this observer looked, if that card is plainly its own. Raises `Illegal`."""
        hand = next((each.move for each in moves if isinstance(each.move, Hand) and not each.booked), None)
        if hand is None or self.memory.undone or not self.seats:
            raise Illegal(NO_SUCH_MOVE)
        cards = [card for card in self.table.cards if card.id in self._lay_at_first and card.label in hand.cards]
        if Counter(card.label for card in cards) != Counter(hand.cards) or all(card.id != card_id for card in cards):
            raise Illegal(NO_SUCH_MOVE)
        one, other = (LandedCard(card, self.table.time_s, self.table.time_s) for card in cards)
        lead = side_lead((one, other), hand.players, self.seats, self.table.layout)
        seen = SeenHand(hand, (one, other) if lead > 0 else (other, one), by_others=True)
        if len(self._hands) < _MOST_HANDS:
            self._hands.appendleft(seen)
        return seen

    def _drop_waiting(self) -> None:
        self._landings.waiting = []
        self._question = None

    def _note_taps(self, game: Game | None) -> None:
        """Drop what was waiting once it has been tapped in or answered, unless the tap only said who plays."""
        if self._recovery and game is not self._recovery.game:
            if self._recovery.leads_to(game):
                self._expected = game
            self._recovery = None
        if game != self._expected:
            self._drop_waiting()
            self._needs_recount = False

    def _start_afresh(self, game: Smurf) -> None:
        """Book no card that came in a gap. Unless the last hand lies as it did, more may have been played."""
        cards = [card for card in self.table.cards if card.label in CHARACTERS]
        ids = {card.id for card in cards}
        last = self._last.cards if self._last else ()
        if last and {card.id for card in last} <= ids <= self._landings.seen and not self._recovery:
            return
        self._landings.seen.update(card.id for card in self.table.cards)
        if not self._hands:
            self._lay_at_first = ids
        self._drop_waiting()
        self._needs_recount = True
        self._direction.settle()
        in_place = any(card.is_within(_IN_PLACE_CARDS, old) for card in cards for old in last or cards)
        recovery = DuelRecovery(game, battle_lies=in_place or not self._had_cards_before_gap)
        self._recovery = recovery if game.battle or len(recovery.ways) > 1 else None

    def _follow(self, game: Smurf) -> Findings:
        """Return the moves that the cards which have landed make, and the questions that stand."""
        self._landings.update(self.table)
        pair = self._landings.next_pair(game.turn, self.seats, self.table.layout)
        arms = [each.arm for each in pair or ()]
        moves: list[Move] = []
        if self._recovery:
            if len(ways := self._recovery.likely_ways(arms, self.seats)) > 1:
                return Findings(questions=(who_plays(ways, needs_a_tap=not pair),))
            moves += ways
            self._recovery = None
        if pair:
            moves += self._overdue(game, pair)
            if not (now := game.after(*moves)).outcome:
                moves += self._direction.update(now, arms, self.seats)
                moves += self._book(game.after(*moves), pair, arms)
        self._expected = game.after(*moves)
        self.memory.begun |= bool(moves)
        questions = (self._question,) if self._question else ()
        return Findings(moves, questions=(*questions, *self._direction.questions(self._expected)))

    def _overdue(self, game: Smurf, pair: CardPair) -> list[Move]:
        """Return the move for a hand that play has gone on past: its likelier answer, or a skip if it has no names."""
        answer = self._question.choices[0].move if self._question else None
        is_lost = any(each.partner and each not in pair for each in self._landings.waiting)
        self._drop_waiting()
        if answer:
            return [answer]
        return [Skip()] if is_lost and not game.battle else []

    def _book(self, game: Smurf, pair: CardPair, arms: list[float | None]) -> list[Move]:
        """Return the moves that two cards make, or ask whose is whose."""
        later = game.after(Skip())
        hours = misfit_hours(game.turn, arms, self.seats) - misfit_hours(later.turn, arms, self.seats)
        self._skip_hours = max(self._skip_hours + min(hours, _SKIP_HOURS) - _FADING_HOURS, 0)
        if skipped := self._skip_hours >= _SKIP_HOURS:
            game = later
            self._skip_hours = 0
        lead = side_lead(pair, game.turn, self.seats, self.table.layout)
        pair = pair if lead > 0 else pair[::-1]
        one, other = game.turn
        first, second = (Character(each.card.label or "") for each in pair)
        hand = Hand((one, other), (first, second))
        is_sure = first == second or abs(lead) > SURE_LEAD or skipped
        self._hands.append(SeenHand(hand, pair, by_others=not is_sure))
        self.memory.undone = False
        if is_sure:
            return [Skip(), hand] if skipped else [hand]
        choices = Choice(verbatim(one), hand), Choice(verbatim(other), replace(hand, cards=(second, first)))
        text = Message("Who turned {character}?", character=game.cast[first])
        self._question = Question(f"hand {pair[0].card.id}", text, choices)
        return []
