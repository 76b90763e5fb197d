"""Rainbow Rummy by camera: from the row that is seen to moves."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Self

from referee.core.calls import Choice, Question
from referee.core.direction import PlayDirection
from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message, message_of, verbatim
from referee.core.observer import NO_SUCH_MOVE, REREAD_S, UNSURE, Correction, Findings, Observer, StandingMove
from referee.core.seats import Seat, likely_movers, player_at
from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy.booked import BookedCards
from referee.games.rainbow_rummy.cards import BRUSH, STRIPE
from referee.games.rainbow_rummy.moves import Missed, ResumeTurn, Settle, ShowCard, Turn
from referee.games.rainbow_rummy.resuming import ways_to_resume, who_won_the_row, whose_turn
from referee.games.rainbow_rummy.row import RowFinder
from referee.games.rainbow_rummy.rules import DoubleRainbow
from referee.games.rainbow_rummy.unnamed import UnnamedCards, in_place_of
from referee.observation.layout import Card
from referee.observation.observation import Need
from referee.observation.table import TableState

_GONE_S = 0.7  # for which a card or the row must be away; lower takes a passing hand for a move
_LIFTED_S = 4.0  # a child may lift a card for so long, and put it back
_NO_ROW = Message("I cannot find the row. Lay its cards side by side in a line, with the draw pile a little apart.")


@dataclass
class _Doubt:
    """What is known while it is not known whose turn it is, since the camera could not see."""

    until_s: float
    """When the table will have been read afresh."""
    labels_before: set[str | None] | None
    """Of the cards that lay outside the row before, if the table had been seen."""
    old: set[int] = field(default_factory=set)
    """The cards that lay there when it had been read afresh."""
    asked_in: DoubleRainbow | None = None
    """Any move makes another object of the game, even one that leaves it equal."""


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
    """Follows the row, and makes moves of the cards that are turned and taken.

    It books each card once, so that an undo stands.
    """

    needs = Need.NAMES

    def __init__(self) -> None:
        self.memory = RowMemory()
        self._row = RowFinder()
        self._booked = BookedCards()
        self._unnamed = UnnamedCards()
        self._cards: list[Card] = []
        """The row, from its start."""
        self._elsewhere: list[Card] = []
        """The table's other cards."""
        self._made: dict[int, ShowCard | Turn | Missed] = {}
        self._aside: set[int] = set()
        """Won cards and the last game's, which may lie in line with the row."""
        self._gone_s: dict[str, float] = {}
        self._expected: DoubleRainbow | None = None
        self._after_undo = False
        self._note: Message | None = None
        self._direction = PlayDirection()
        self._doubt: _Doubt | None = None
        self._labels_elsewhere: set[str | None] | None = None
        self._has_recalled = False

    @property
    def playing(self) -> list[int]:
        return [card.id for card in self._cards]

    @property
    def unnamed(self) -> Sequence[int]:
        return self._unnamed.asked

    def take_over(self, last: Self) -> None:
        self._aside |= set(last.playing)
        self.memory.left_over = last._labels_of(last.playing)
        self.memory.read_as = {
            name: read for name, read in last.memory.read_as.items() if name in self.memory.left_over
        }

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if self._remember(table, seats):
            before = self._doubt.labels_before if self._doubt else self._labels_elsewhere
            self._doubt = _Doubt(table.time_s + REREAD_S, before)
        if not isinstance(game, DoubleRainbow) or game.outcome:
            self._unnamed = UnnamedCards()
            self._note = None
            self._doubt = None
            return Findings()
        if self._doubt and table.time_s <= self._doubt.until_s:
            self._doubt.old = {card.id for card in table.cards}
            return UNSURE
        if self._expected is None and game != type(game).deal(game.setup):
            self._direction.settle()
        elif self._expected is None:
            lying = {card.label for card in table.cards}
            misread = {name: read for name, read in self.memory.read_as.items() if read and name not in lying}
            self._aside |= self._still_lying([misread.get(name, name) for name in self.memory.left_over])
        self._find_row(game)
        if not self._row.found:
            return Findings()
        if not self._has_recalled:
            self._has_recalled = True
            if names := self._names_given_before(game):
                return Findings(questions=None, names=names)
        self._booked.note_the_collected(self._elsewhere, game)
        self._catch_up(game)
        self._note_booked()
        self._labels_elsewhere = {card.label for card in self._elsewhere}
        if self._doubt and (findings := self._resume(game, self._doubt)):
            self._expected = game.after(*findings.moves)
            return findings
        moves: list[Move] = []
        due = self._missed(game)
        while not game.outcome and (due := due or self._next(game)):
            move = due.pop(0)
            try:
                game = game.after(move)
                moves.append(move)
            except Illegal as refusal:  # a colour that this game does not have
                self._note = message_of(refusal)
                break
            self._note = None
        self._booked.forget_the_gone(self._cards, game, table.time_s)
        self._note_booked()
        self._expected = game
        if moves or not game.shown:
            self._gone_s.clear()
        questions = () if moves else self._doubts(game)
        return Findings(moves, questions=(*questions, *self._direction.questions(game)))

    def on_undo(self) -> None:
        self._after_undo = True

    def on_correction(self, was: Game, game: Game) -> None:
        assert isinstance(was, DoubleRainbow)
        assert isinstance(game, DoubleRainbow)
        self.memory.settled = {call + game.unturned - was.unturned for call in self.memory.settled}
        if self._expected == was:
            self._expected = game
        if self._doubt and self._doubt.asked_in is was:
            self._doubt.asked_in = game

    def correction(self, card_id: int, label: str, game: Game, moves: Iterable[StandingMove]) -> Correction | None:
        """A card has a new id once it is carried to a player, so its move is then found by its old name."""
        assert isinstance(game, DoubleRainbow)
        booked = self._made.get(card_id)
        old = self.label_of(card_id)
        known = {BACK, STRIPE, *game.won_labels, *game.row_labels}
        if not booked and (label == old in (*known, BRUSH) or (card_id in self.playing and old not in game.row_labels)):
            return None
        if not booked and label in known:  # only its latest reading was wrong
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
        self._booked.rename(card_id, label)

    def unname(self, card_id: int, game: Game) -> None:
        if isinstance(self._made.get(card_id), Missed):
            self._unnamed.missed(card_id)
        else:
            self._made.pop(card_id, None)
            self._booked.forget(card_id)

    def label_of(self, card_id: int) -> str | None:
        return next((card.label for card in self._booked.cards if card.id == card_id), super().label_of(card_id))

    def panel(self, game: Game) -> dict[str, object]:
        lost = not (self._row.found or game.outcome)
        return {"unknown": self.unnamed, "playing": self.playing, "note": _NO_ROW if lost else self._note}

    def _find_row(self, game: DoubleRainbow) -> None:
        """Part the table's cards into the row, from its start, and those elsewhere."""
        table = [card for card in self.table.cards if card.id not in self._aside or card.label == BACK]
        cards = self._row.cards(table, len(game.face_up) + game.face_down, game.row_labels)
        won = game.won_labels
        self._aside |= {card.id for card in table if card.label in won and card not in cards and self._row.found}
        cards = self._booked.as_known(cards, game)
        backs = [place for place, card in enumerate(cards) if card.label == BACK]
        faces = [place for place, card in enumerate(cards) if card.label not in (BACK, None)]
        faces = faces or [place for place, card in enumerate(cards) if not card.label]
        turned = {card.label for card in game.face_up[:1]} | {card.label or "" for card in self._booked.cards[:1]}
        early, late = (faces, backs) if backs else ([place for place in faces if cards[place].label in turned], faces)
        self._cards = cards[::-1] if early and late and fmean(early) > fmean(late) else cards
        self._elsewhere = [card for card in self.table.cards if card.id not in self.playing]

    def _catch_up(self, game: DoubleRainbow) -> None:
        """Note a card that was tapped in, or was booked before the camera came back, and still lies there."""
        before = self._expected
        self._booked.adopt(self._cards, [card.label for card in game.in_row], () if before else self.memory.booked)
        if self._after_undo:
            self._after_undo = False
            for card in self._booked.fresh(self._cards, game):
                self._booked.add(card)
            if game.shown and not self._shown_lies(game):
                self.memory.settled.add(game.unturned)
        if before and before.unturned <= game.unturned:
            return
        given = {held.cards[-1].label for held in game.collections if held.cards}
        given |= {BRUSH for held in game.collections if held.brushes}
        due = [card for card in self._booked.fresh(self._cards, game)[:1] if card.label in given]
        for card in due or (self._unnamed.excuse_first(self._cards) if before else ()):
            self._booked.add(card)

    def _note_booked(self) -> None:
        self.memory.booked = [card.label for card in self._booked.cards if card.label]

    def _names_given_before(self, game: DoubleRainbow) -> dict[int, str]:
        """Return the players' names for the row's cards that a new camera misreads as the last one did."""
        lying = {card.label for card in self.table.cards}
        places = {card.label: place for place, card in enumerate(game.in_row)}
        names = {}
        for name, reading in self.memory.read_as.items():
            undone = name not in places and reading in places
            alike = [place for place, card in enumerate(self._cards) if card.label == reading]
            if alike and name in self.memory.booked and name not in lying and not undone:
                due = places.get(name, len(places))
                names[self._cards[min(alike, key=lambda place: abs(place - due))].id] = name
        return names

    def _settle(self, game: DoubleRainbow, *, right: bool) -> list[Move]:
        """Return the move that settles the waiting call, once."""
        if game.unturned in self.memory.settled:
            return []
        self.memory.settled.add(game.unturned)
        return [Settle(right)]

    def _resume(self, game: DoubleRainbow, doubt: _Doubt) -> Findings | None:
        """Return the next step towards knowing whose turn it is, or None once that is known."""
        answered = doubt.asked_in is not None and game is not doubt.asked_in
        if answered or (game.last_card_waits and self._shown_lies(game)):
            self._doubt = None
            return None
        self._direction.settle()
        fresh = self._booked.fresh(self._cards, game)
        arms = [self.table.laid_from.get(card.id) for card in fresh if card.id not in doubt.old]
        play_goes_on = bool(arms)
        arm = next((each for each in reversed(arms) if each is not None), None)
        if self._row_has_gone(game):
            taker = self._taker(game.row_labels, game, game.players, self._elsewhere)
            taker = taker or ((mover := player_at(arm, self.seats)) and game.players[game.seat_of(mover) - 1])
            doubt.asked_in = None
            doubt.labels_before = None  # its cards, turning up, are no gifts
            return Findings(questions=(who_won_the_row(game, taker, needs_a_tap=not (taker or play_goes_on)),))
        if game.shown and not self._shown_lies(game):
            return Findings(self._settle(game, right=False) if self._verdict(game, fresh) is False else ())
        by_turn: dict[tuple[str, ...], ResumeTurn] = {
            (way.by,): way for way in ways_to_resume(game, self._gifts(game, doubt))
        }
        ways = [by_turn[turn] for turn in likely_movers(by_turn, [arm], self.seats)]
        if len(ways) < 2:
            self._doubt = None
            return Findings(ways) if ways and game.after(ways[0]) != game else None
        doubt.asked_in = game
        return Findings(questions=(whose_turn(ways, needs_a_tap=not play_goes_on),))

    def _gifts(self, game: DoubleRainbow, doubt: _Doubt) -> dict[str, str | None]:
        """Return the labels of the cards that were given away unseen, each with the player it lies by."""
        if doubt.labels_before is None:
            return {}
        elsewhere = [card for card in self._elsewhere if not card.unsure]
        known = doubt.labels_before | game.won_labels | game.row_labels | {BACK, STRIPE, BRUSH}
        labels = [card.label for card in elsewhere if card.label and card.label not in known]
        return {label: self._taker([label], game, game.players, elsewhere) for label in labels}

    def _taker(
        self, labels: Collection[str], game: DoubleRainbow, among: Sequence[str], cards: list[Card]
    ) -> str | None:
        """Return by which of some players those `cards` lie that have these labels, if each one's place is known."""
        homes = {}
        for name in among:
            held = {card.label for card in game.collections[game.seat_of(name)].cards} - set(labels)
            homes[name] = [card.middle for card in cards if card.label in held]
            homes[name] += [seat.edge(self.table.layout) for seat in self.seats if seat.name == name]
        if not all(homes.values()):
            return None
        votes = Counter(
            min(homes, key=lambda name: min(math.dist(card.middle, place) for place in homes[name]))
            for card in cards
            if card.label in labels
        )
        return votes.most_common(1)[0][0] if votes else None

    def _missed(self, game: DoubleRainbow) -> list[Move]:
        """Return the moves for a card that came and went without a name."""
        card_id = self._unnamed.update(self._cards, self._booked.staying(game), self.table)
        if card_id is None or not game.face_up or game.last_card_waits:
            return []
        self._made[card_id] = Missed()
        return [*([Settle(self._shown_lies(game))] if game.shown else []), self._made[card_id]]

    def _next(self, game: DoubleRainbow) -> list[Move]:
        """Return the moves that settle the waiting call, or that turn the next card."""
        fresh = self._booked.fresh(self._cards, game)
        if game.shown:
            right = self._verdict(game, fresh)
            return [] if right is None else self._settle(game, right=right)
        if not fresh or self._row_has_gone(game) or self._unnamed.blocks(fresh[0], self._cards):
            return []
        card = fresh[0]
        label = card.label or ""
        reversal = self._direction.update(game, [self.table.laid_from.get(card.id)], self.seats)
        game = game.after(*reversal)
        self._made[card.id] = Turn(game.player, label) if game.guess or not game.face_up else ShowCard(label)
        self._booked.add(card)
        self.memory.settled = {call for call in self.memory.settled if call >= game.unturned}
        return [*reversal, self._made[card.id]]

    def _verdict(self, game: DoubleRainbow, fresh: Sequence[Card]) -> bool | None:
        """Return whether the shown card was called right, once that shows.

        A card that stays was, and one that leaves alone was not.
        """
        if self._shown_lies(game):
            self._gone_s.clear()
            return True if fresh and game.face_down > 1 else None
        shown = self._booked.shown(game)
        last = game.face_down == 1
        unplaced = bool(fresh) or (last and any(card.label == BACK for card in self._cards))
        heir = any(card.label and in_place_of(card, shown) for card in self._cards) if shown else unplaced
        if self._row_has_gone(game):
            won = last and game.draw_pile and (heir or self._is_gone_for("row", _GONE_S))
            return True if won else None
        if last:  # the winner of a row may pick up its last card first
            whole = self._lying(game) >= len(game.face_up) and not any(
                card.middle in self.table.busy for card in self._cards
            )
            return False if (heir and game.draw_pile) or (whole and self._is_gone_for("card", _LIFTED_S)) else None
        labels = {card.label for card in self._elsewhere if card.id not in self._aside}
        given = game.shown and game.shown.label in labels
        gone = self._is_gone_for("card", _GONE_S if given or not game.draw_pile else _LIFTED_S)
        return False if heir or fresh or gone else None

    def _shown_lies(self, game: DoubleRainbow) -> bool:
        shown = self._booked.shown(game)
        label = shown.label if shown else game.shown and game.shown.label
        alike = [card for card in self._cards if card.label == label]
        in_place = shown and any(in_place_of(card, shown) for card in alike)
        return bool(in_place) or len(alike) > sum(card.label == label for card in game.face_up)

    def _lying(self, game: DoubleRainbow) -> int:
        """Return how many of the face-up cards are there. Those under a hand still are."""
        shown = self._booked.shown(game)
        earlier = [card for card in self._booked.cards if card is not shown]
        labels = {card.label for card in game.face_up}
        return sum(card.label in labels or any(card.id == each.id for each in earlier) for card in self._cards)

    def _row_has_gone(self, game: DoubleRainbow) -> bool:
        return 3 * self._lying(game) < len(game.face_up)

    def _is_gone_for(self, what: str, seconds: float) -> bool:
        """Return whether so long has passed since this was first asked of the "row" or the "card"."""
        return self.table.time_s - self._gone_s.setdefault(what, self.table.time_s) >= seconds

    def _doubts(self, game: DoubleRainbow) -> Iterator[Question]:
        """Ask who has the row, if it has gone and no move explains that."""
        if not self._row_has_gone(game):
            return
        caller, heir = (game.players[seat] for seat in game.seats_from(game.seat)[:2])
        if game.last_card_waits:
            if not game.draw_pile:
                taker = self._taker(game.row_labels, game, (caller, heir), self._elsewhere)
                choices = Choice(verbatim(caller), Settle(right=True)), Choice(verbatim(heir), Settle(right=False))
                ordered = choices[::-1] if taker == heir else choices
                text = (
                    Message("Did {taker} take the last row? Tap who did.", taker=taker)
                    if taker
                    else Message("Who took the last row?")
                )
                yield Question("last row", text, ordered, needs_a_tap=taker is None)
        elif sum(card.label == BACK for card in self._cards) > game.face_down:
            yield who_won_the_row(game, None)
