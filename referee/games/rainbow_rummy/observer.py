"""Rainbow Rummy by camera: from the row that is seen to moves."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from referee.core.calls import Choice, Question
from referee.core.direction import PlayDirection
from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message, message_of, verbatim
from referee.core.observer import Findings, Observer
from referee.core.seats import Seat, likely_movers, player_at
from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy import homes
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

_GONE_S = 0.7
_LIFTED_S = 4.0  # a child may lift a card for so long, and put it back
_AFRESH_S = 1.0  # after a gap, cards that show within this were laid during it
_NO_ROW = Message("I cannot find the row. Lay its cards side by side in a line, with the draw pile a little apart.")


@dataclass
class _Doubt:
    """It is not known whose turn it is, since the camera could not see."""

    until_s: float
    """When the table will have been read afresh."""
    labels_before: set[str | None] | None
    """Of the cards that lay outside the row before, if the table had been seen."""
    old: set[int] = field(default_factory=set)
    """The cards that lay there when it had been read afresh."""
    asked_in: DoubleRainbow | None = None
    """Any move makes another object of the game, even one that leaves it equal."""


class RainbowRummyObserver(Observer):
    """It books each card once, so that an undo stands."""

    needs = Need.NAMES

    def __init__(self) -> None:
        self._row, self._booked, self._strangers = RowFinder(), BookedCards(), UnnamedCards()
        self._cards: list[Card] = []
        """The row, from its start."""
        self._made: dict[int, ShowCard | Turn | Missed] = {}
        self._aside: set[int] = set()
        """Won cards and the last game's, which may lie in line with the row."""
        self._gone_s: dict[str, float] = {}
        self._expected: DoubleRainbow | None = None
        self._settled: Game | None = None
        """The game in which the last call was settled. Only an undo brings it back."""
        self._note: Message | None = None
        self._direction = PlayDirection()
        self._doubt: _Doubt | None = None
        self._time_s = -math.inf
        self._labels_elsewhere: set[str | None] | None = None

    @property
    def playing(self) -> list[int]:
        return [card.id for card in self._cards]

    @property
    def unnamed(self) -> Sequence[int]:
        return self._strangers.asked

    def take_over(self, last: Self) -> None:
        self._aside |= set(last.playing)

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if table.follows_a_gap(self._time_s):
            before = self._doubt.labels_before if self._doubt else self._labels_elsewhere
            self._doubt = _Doubt(table.time_s + _AFRESH_S, before)
        self._time_s = table.time_s
        if not isinstance(game, DoubleRainbow) or game.outcome:
            self._strangers, self._note, self._doubt = UnnamedCards(), None, None
            return Findings(questions=())
        if self._doubt and table.time_s <= self._doubt.until_s:
            self._doubt.old = {card.id for card in table.layout.cards}
            return Findings()
        if self._expected is None and game != type(game).deal(game.setup):
            self._direction.settle()
        self._find_row(table, game)
        if not self._row.found:
            return Findings(questions=())
        self._booked.note_the_collected(self._elsewhere(table), game)
        self._catch_up(game)
        self._labels_elsewhere = {card.label for card in self._elsewhere(table)}
        if self._doubt and (findings := self._resume(table, game, seats, self._doubt)):
            self._expected = game.play(findings.moves[0])[0] if findings.moves else game
            return findings
        moves, due = list[Move](), self._missed(table, game)
        while not game.outcome and (due := due or self._next(table, game, seats)):
            move = due.pop(0)
            try:
                game = game.play(move)[0]
                moves.append(move)
            except Illegal as refusal:  # a colour that this game does not have
                self._note = message_of(refusal)
                break
            self._note = None
        self._booked.forget_the_gone(self._cards, game, table.time_s)
        self._expected, self._gone_s = game, self._gone_s if game.shown and not moves else {}
        questions = () if moves else tuple(self._doubts(table, game, seats))
        return Findings(tuple(moves), questions=(*questions, *self._direction.questions(game)))

    def correction(self, card_id: int, label: str) -> tuple[Move, Move | None] | None:
        if (booked := self._made.get(card_id)) is None:
            return None
        return booked, None if label in (BACK, STRIPE) else replace(booked, card=label)

    def rename(self, card_id: int, label: str) -> None:
        self._strangers.named(card_id)
        self._booked.rename(card_id, label)

    def panel(self, game: Game) -> dict[str, object]:
        lost = not (self._row.found or game.outcome)
        return {"unknown": self.unnamed, "playing": self.playing, "note": _NO_ROW if lost else self._note}

    def _find_row(self, sight: TableState, game: DoubleRainbow) -> None:
        table = [card for card in sight.layout.cards if card.id not in self._aside or card.label == BACK]
        cards = self._row.cards(table, len(game.face_up) + game.face_down, {card.label for card in game.in_row})
        won = {card.label for held in game.collections for card in held.cards}
        self._aside |= {card.id for card in table if card.label in won and card not in cards and self._row.found}
        cards = self._booked.as_known(cards, game)
        backs = [place for place, card in enumerate(cards) if card.label == BACK]
        faces = [place for place, card in enumerate(cards) if card.label not in (BACK, None)]
        turned = {card.label for card in game.face_up[:1]} | {card.label or "" for card in self._booked.cards[:1]}
        early, late = (faces, backs) if backs else ([place for place in faces if cards[place].label in turned], faces)
        self._cards = cards[::-1] if early and late and sum(early) / len(early) > sum(late) / len(late) else cards

    def _elsewhere(self, table: TableState) -> list[Card]:
        in_row = set(self.playing)
        return [card for card in table.layout.cards if card.id not in in_row]

    def _catch_up(self, game: DoubleRainbow) -> None:
        """With a card that was tapped in, or was booked before the camera came back, and still lies there."""
        before = self._expected
        if before and _unturned(before) <= _unturned(game):
            return
        given = {held.cards[-1].label for held in game.collections if held.cards}
        given |= {BRUSH for held in game.collections if held.brushes}
        due = [card for card in self._booked.fresh(self._cards, game)[:1] if card.label in given]
        for card in due or (self._strangers.excuse_first(self._cards) if before else ()):
            self._booked.add(card)

    def _resume(self, table: TableState, game: DoubleRainbow, seats: Sequence[Seat], doubt: _Doubt) -> Findings | None:
        """Return the next step towards knowing whose turn it is, or None once that is known."""
        answered = doubt.asked_in is not None and game is not doubt.asked_in
        if answered or (game.shown and game.face_down == 1 and self._shown_lies(game)):
            self._doubt = None
            return None
        self._direction.settle()
        fresh, elsewhere = self._booked.fresh(self._cards, game), self._elsewhere(table)
        arms = [table.laid_from.get(card.id) for card in fresh if card.id not in doubt.old]
        play_goes_on = bool(arms)
        arm = next((each for each in reversed(arms) if each is not None), None)
        if self._row_has_gone(game):
            taker = homes.taker(
                [card.label for card in game.in_row], elsewhere, game, game.players, seats, table.layout
            )
            taker = taker or ((mover := player_at(arm, seats)) and game.players[game.seat_of(mover) - 1])
            doubt.asked_in, doubt.labels_before = None, None  # its cards, turning up, are no gifts
            return Findings(questions=(who_won_the_row(game, taker, needs_a_tap=not (taker or play_goes_on)),))
        if game.shown and not self._shown_lies(game):
            wrong = self._verdict(table, game, fresh) is False and self._settled != game
            self._settled = game if wrong else self._settled
            return Findings((Settle(right=False),) if wrong else (), questions=())
        by_turn: dict[tuple[str, ...], ResumeTurn] = {
            (way.by,): way for way in ways_to_resume(game, self._gifts(table, game, seats, doubt))
        }
        ways = [by_turn[turn] for turn in likely_movers(by_turn, [arm], seats)]
        if len(ways) < 2:
            self._doubt = None
            return Findings(tuple(ways), questions=()) if ways and game.play(ways[0])[0] != game else None
        doubt.asked_in = game
        return Findings(questions=(whose_turn(ways, needs_a_tap=not play_goes_on),))

    def _gifts(
        self, table: TableState, game: DoubleRainbow, seats: Sequence[Seat], doubt: _Doubt
    ) -> dict[str, str | None]:
        """Return the labels of the cards that were given away unseen, each with the player it lies by."""
        if doubt.labels_before is None:
            return {}
        elsewhere = [card for card in self._elsewhere(table) if not card.unsure]
        booked = {card.label for held in game.collections for card in held.cards} | {c.label for c in game.in_row}
        known = doubt.labels_before | booked | {BACK, STRIPE, BRUSH}
        labels = [card.label for card in elsewhere if card.label and card.label not in known]
        return {label: homes.taker([label], elsewhere, game, game.players, seats, table.layout) for label in labels}

    def _missed(self, table: TableState, game: DoubleRainbow) -> list[Move]:
        number = self._strangers.look(self._cards, self._booked.staying(game), table.laid_from, table.time_s)
        if number is None or not game.face_up or (game.shown and game.face_down == 1):
            return []
        self._made[number] = Missed()
        return [*([Settle(self._shown_lies(game))] if game.shown else []), self._made[number]]

    def _next(self, table: TableState, game: DoubleRainbow, seats: Sequence[Seat]) -> list[Move]:
        fresh = self._booked.fresh(self._cards, game)
        if game.shown:
            right = self._verdict(table, game, fresh)
            if right is None or self._settled == game:
                return []
            self._settled = game
            return [Settle(right)]
        if not fresh or self._row_has_gone(game) or self._strangers.blocks(fresh[0], self._cards):
            return []
        card, label = fresh[0], fresh[0].label or ""
        if reversal := self._direction.update(game, [table.laid_from.get(card.id)], seats):
            game = game.play(reversal[0])[0]
        self._made[card.id] = Turn(game.turn[0], label) if game.guess or not game.face_up else ShowCard(label)
        self._booked.add(card)
        return [*reversal, self._made[card.id]]

    def _verdict(self, table: TableState, game: DoubleRainbow, fresh: Sequence[Card]) -> bool | None:
        """A card that stays was called right, and one that leaves alone was not."""
        if self._shown_lies(game):
            self._gone_s.clear()
            return True if fresh and game.face_down > 1 else None
        shown, last = self._booked.shown(game), game.face_down == 1
        unplaced = bool(fresh) or (last and any(card.label == BACK for card in self._cards))
        heir = any(card.label and in_place_of(card, shown) for card in self._cards) if shown else unplaced
        if self._row_has_gone(game):
            won = last and game.draw_pile and (heir or self._for("row", _GONE_S, table))
            return True if won else None
        if last:  # the winner of a row may pick up its last card first
            whole = self._lying(game) >= len(game.face_up) and not any(c.middle in table.busy for c in self._cards)
            return False if (heir and game.draw_pile) or (whole and self._for("card", _LIFTED_S, table)) else None
        labels = {card.label for card in self._elsewhere(table) if card.id not in self._aside}
        given = game.shown and game.shown.label in labels
        gone = self._for("card", _GONE_S if given or not game.draw_pile else _LIFTED_S, table)
        return False if heir or fresh or gone else None

    def _shown_lies(self, game: DoubleRainbow) -> bool:
        shown = self._booked.shown(game)
        label = shown.label if shown else game.shown and game.shown.label
        alike = [card for card in self._cards if card.label == label]
        in_place = shown and any(in_place_of(card, shown) for card in alike)
        return bool(in_place) or len(alike) > sum(card.label == label for card in game.face_up)

    def _lying(self, game: DoubleRainbow) -> int:
        """How many of the face-up cards are there. Those under a hand still are."""
        shown = self._booked.shown(game)
        earlier = [card for card in self._booked.cards if card is not shown]
        labels = {card.label for card in game.face_up}
        return sum(card.label in labels or any(card.id == each.id for each in earlier) for card in self._cards)

    def _row_has_gone(self, game: DoubleRainbow) -> bool:
        return 3 * self._lying(game) < len(game.face_up)

    def _for(self, what: str, seconds: float, table: TableState) -> bool:
        return table.time_s - self._gone_s.setdefault(what, table.time_s) >= seconds

    def _doubts(self, table: TableState, game: DoubleRainbow, seats: Sequence[Seat]) -> Iterator[Question]:
        if not self._row_has_gone(game):
            return
        caller, heir = (game.players[seat] for seat in game.seats_from(game.seat)[:2])
        if game.shown and game.face_down == 1:
            if not game.draw_pile:
                labels = [card.label for card in game.in_row]
                taker = homes.taker(labels, self._elsewhere(table), game, (caller, heir), seats, table.layout)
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


def _unturned(game: DoubleRainbow) -> int:
    return game.draw_pile + game.face_down - bool(game.shown)
