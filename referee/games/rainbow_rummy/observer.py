"""Rainbow Rummy by camera: from the row that is seen to moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from referee.core.direction import PlayDirection
from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message, message_of
from referee.core.observer import NO_SUCH_MOVE, REREAD_S, UNSURE, Correction, Findings, Observer, StandingMove
from referee.core.seats import Seat
from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy.cards import BRUSH, STRIPE
from referee.games.rainbow_rummy.moves import Missed, Settle, ShowCard, Turn
from referee.games.rainbow_rummy.resuming import TurnRecovery, questions_on_gone_row
from referee.games.rainbow_rummy.rules import DoubleRainbow
from referee.games.rainbow_rummy.seen_row import SeenRow
from referee.games.rainbow_rummy.unnamed import UnnamedCards
from referee.observation.observation import Need
from referee.observation.table import TableState

_NO_ROW = Message("I cannot find the row. Lay its cards side by side in a line, with the draw pile a little apart.")


@dataclass
class RowMemory:
    """The observer's `memory`."""

    booked: list[str] = field(default_factory=list)
    """The labels of the cards that moves were made of, while they lie in the row."""
    settled: set[int] = field(default_factory=set)
    """The calls that it has settled, each by how many cards were still unturned. Only an undo brings one back."""
    left_over: list[str] = field(default_factory=list)
    """The labels of the last game's cards that lay in its row when this one was dealt."""
    read_as: dict[str, str | None] = field(default_factory=dict)
    """By the name that a player gave a card, what the camera had read. An untaught card is read so again."""


class RainbowRummyObserver(Observer):
    """Makes moves of the cards that are turned in the row, and taken from it."""

    needs = Need.NAMES

    def __init__(self) -> None:
        self.memory = RowMemory()
        self._row = SeenRow()
        self._unnamed = UnnamedCards()
        self._direction = PlayDirection()
        self._move_of: dict[int, ShowCard | Turn | Missed] = {}
        """By card id."""
        self._expected: DoubleRainbow | None = None
        """The game as the last update left it, so that any difference is a tap. None until the row has been read."""
        self._recovery: TurnRecovery | None = None
        self._labels_elsewhere: set[str | None] | None = None
        self._note: Message | None = None
        self._is_after_undo = False
        self._has_recalled_names = False

    @property
    def unnamed(self) -> Sequence[int]:
        return self._unnamed.asked

    def take_over(self, last: Self) -> None:
        self._row.aside |= set(last._row.ids)
        self.memory.left_over = last._labels_of(last._row.ids)
        self.memory.read_as = {
            name: read for name, read in last.memory.read_as.items() if name in self.memory.left_over
        }

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if self._remember(table, seats):
            before = self._recovery.labels_before if self._recovery else self._labels_elsewhere
            self._recovery = TurnRecovery(table.time_s + REREAD_S, before)
        if not isinstance(game, DoubleRainbow) or game.outcome:
            self._unnamed = UnnamedCards()
            self._note = None
            self._recovery = None
            return Findings()
        if self._recovery and table.time_s <= self._recovery.reread_s:
            self._recovery.old_ids = {card.id for card in table.cards}
            return UNSURE
        if self._expected is None:
            self._begin(game)
        row = self._row
        row.update(table, game, seats)
        if not row.found:
            return Findings()
        if not self._has_recalled_names:
            self._has_recalled_names = True
            if names := self._names_given_before(game):
                return Findings(questions=None, names=names)
        row.booked.note_the_collected(row.elsewhere, game)
        self._catch_up(game)
        self._labels_elsewhere = {card.label for card in row.elsewhere}
        findings = (self._recovery and self._resume(game, self._recovery)) or self._follow(game)
        self.memory.booked = [card.label for card in row.booked.cards if card.label]
        self._expected = game.after(*findings.moves)
        return findings

    def on_undo(self) -> None:
        self._is_after_undo = True

    def on_correction(self, was: Game, game: Game) -> None:
        assert isinstance(was, DoubleRainbow)
        assert isinstance(game, DoubleRainbow)
        self.memory.settled = {call + game.unturned - was.unturned for call in self.memory.settled}
        if self._expected == was:
            self._expected = game
        if self._recovery and self._recovery.asked_in is was:
            self._recovery.asked_in = game

    def correction(self, card_id: int, label: str, game: Game, moves: Iterable[StandingMove]) -> Correction | None:
        """Find the card's move by its id, or by its old name, since a card that is carried to a player has a new id."""
        assert isinstance(game, DoubleRainbow)
        booked = self._move_of.get(card_id)
        old = self.label_of(card_id)
        is_only_misread = label in {BACK, STRIPE, *game.won_labels, *game.row_labels} or label == old == BRUSH
        is_unplayed = card_id in self._row.ids and old not in game.row_labels
        if not booked and (is_only_misread or is_unplayed):
            return None
        for each in moves:
            if isinstance(move := each.move, ShowCard | Turn | Missed) and (
                each.booked is booked if booked else move.card == old
            ):
                return Correction(each, None if label in (BACK, STRIPE) else replace(move, card=label))
        if booked or old is None:
            return None
        raise Illegal(NO_SUCH_MOVE)

    def rename(self, card_id: int, label: str) -> None:
        old = self.label_of(card_id)
        self.memory.read_as[label] = self.memory.read_as.pop(old or "", old)
        self.memory.left_over = [label if name == old else name for name in self.memory.left_over]
        self._unnamed.named(card_id)
        self._row.booked.rename(card_id, label)

    def unname(self, card_id: int, game: Game) -> None:
        if isinstance(self._move_of.get(card_id), Missed):
            self._unnamed.missed(card_id)
        else:
            self._move_of.pop(card_id, None)
            self._row.booked.forget(card_id)

    def label_of(self, card_id: int) -> str | None:
        return next((card.label for card in self._row.booked.cards if card.id == card_id), super().label_of(card_id))

    def panel(self, game: Game) -> dict[str, object]:
        lost = not (self._row.found or game.outcome)
        return {"unknown": self.unnamed, "playing": self._row.ids, "note": _NO_ROW if lost else self._note}

    def _begin(self, game: DoubleRainbow) -> None:
        """Join a game that is under way, or set aside what the last game left on the table."""
        if game != type(game).deal(game.setup):
            self._direction.settle()
            return
        lying = {card.label for card in self.table.cards}
        misread = {name: read for name, read in self.memory.read_as.items() if read and name not in lying}
        self._row.aside |= self._still_lying([misread.get(name, name) for name in self.memory.left_over])

    def _names_given_before(self, game: DoubleRainbow) -> dict[int, str]:
        """Return the players' names for the row's cards that a new camera misreads as the last one did."""
        lying = {card.label for card in self.table.cards}
        places = {card.label: place for place, card in enumerate(game.in_row)}
        names = {}
        for name, reading in self.memory.read_as.items():
            undone = name not in places and reading in places
            alike = [place for place, card in enumerate(self._row.cards) if card.label == reading]
            if alike and name in self.memory.booked and name not in lying and not undone:
                due = places.get(name, len(places))
                names[self._row.ids[min(alike, key=lambda place: abs(place - due))]] = name
        return names

    def _catch_up(self, game: DoubleRainbow) -> None:
        """Book the cards whose moves were tapped in, undone, or made before the camera came back."""
        row = self._row
        before = self._expected
        row.booked.adopt(row.cards, [card.label for card in game.in_row], () if before else self.memory.booked)
        if self._is_after_undo:
            self._is_after_undo = False
            row.booked.add(*row.fresh(game))
            if game.shown and not row.holds_shown(game):
                self.memory.settled.add(game.unturned)
        if before and before.unturned <= game.unturned:
            return
        given = {held.cards[-1].label for held in game.collections if held.cards}
        given |= {BRUSH for held in game.collections if held.brushes}
        if (fresh := row.fresh(game)) and fresh[0].label in given:
            row.booked.add(fresh[0])
        elif before:
            row.booked.add(*self._unnamed.tapped_in(row.cards))

    def _resume(self, game: DoubleRainbow, recovery: TurnRecovery) -> Findings | None:
        """Return the next step towards knowing whose turn it is, or None once that is known."""
        row = self._row
        if recovery.is_answered(game) or (game.last_card_waits and row.holds_shown(game)):
            self._recovery = None
            return None
        self._direction.settle()
        if row.has_gone(game):
            return Findings(questions=(recovery.ask_who_won(game, row),))
        if game.shown and not row.holds_shown(game):
            return Findings(self._settle(game, right=False) if row.was_called_right(game) is False else ())
        if len(ways := recovery.likely_ways(game, row)) > 1:
            return Findings(questions=(recovery.ask_whose_turn(game, row, ways),))
        self._recovery = None
        return Findings(ways) if ways and game.after(ways[0]) != game else None

    def _follow(self, game: DoubleRainbow) -> Findings:
        """Return all the moves that the row shows, or else the questions that it raises."""
        moves: list[Move] = []
        due = self._missed(game)
        while not game.outcome and (due := due or self._next(game)):
            try:
                game = game.after(move := due.pop(0))
            except Illegal as refusal:  # a colour that this game does not have
                self._note = message_of(refusal)
                break
            moves.append(move)
            self._note = None
        self._row.booked.forget_the_gone(self._row.cards, game, self.table.time_s)
        if moves or not game.shown:
            self._row.reset_timers()
        questions = () if moves else questions_on_gone_row(game, self._row)
        return Findings(moves, questions=(*questions, *self._direction.questions(game)))

    def _missed(self, game: DoubleRainbow) -> list[Move]:
        """Return the moves for a card that came and went without a name."""
        card_id = self._unnamed.update(self._row.cards, self._row.booked.staying(game), self.table)
        if card_id is None or not game.face_up or game.last_card_waits:
            return []
        move = self._move_of[card_id] = Missed()
        return [Settle(self._row.holds_shown(game)), move] if game.shown else [move]

    def _next(self, game: DoubleRainbow) -> list[Move]:
        """Return the moves that settle the waiting call, or that turn the next card."""
        row = self._row
        if game.shown:
            right = row.was_called_right(game)
            return [] if right is None else self._settle(game, right=right)
        card = next(iter(row.fresh(game)), None)
        if not (card and card.label) or row.has_gone(game) or self._unnamed.blocks(card, row.cards):
            return []
        reversal = self._direction.update(game, [self.table.laid_from.get(card.id)], self.seats)
        game = game.after(*reversal)
        move = Turn(game.player, card.label) if game.guess or not game.face_up else ShowCard(card.label)
        self._move_of[card.id] = move
        row.booked.add(card)
        self.memory.settled = {call for call in self.memory.settled if call >= game.unturned}
        return [*reversal, move]

    def _settle(self, game: DoubleRainbow, *, right: bool) -> list[Move]:
        """Return the move that settles the waiting call, once."""
        if game.unturned in self.memory.settled:
            return []
        self.memory.settled.add(game.unturned)
        return [Settle(right)]
