"""Rainbow Rummy by camera: from the row that is seen to moves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.calls import Choice, Findings, NameWatch, Question
from referee.game import Game, Illegal, Move
from referee.hands import Sight
from referee.layout import Card
from referee.rainbow_rummy.moves import Missed, Settle, Show, TakeRow, Turn
from referee.rainbow_rummy.rules import DoubleRainbow
from referee.rainbow_rummy.watch import homes
from referee.rainbow_rummy.watch.row import Row
from referee.rainbow_rummy.watch.strangers import Strangers, in_place_of
from referee.seats import Seat
from referee.vocabulary import BACK

_GONE_S = 0.7  # with nothing in its place; a child may lift a card and put it back
_NO_ROW = "I cannot find the row. Lay its cards side by side in a line, with the draw pile a little apart."


class RainbowWatch(NameWatch):
    """It books each card once while that lies in the row, so that an undo stands."""

    def __init__(self) -> None:
        self._row, self._cards, self._strangers = Row(), list[Card](), Strangers()
        self._booked: list[Card] = []
        """In the order of their turning."""
        self._made: dict[int, Show | Turn | Missed] = {}
        self._collected: set[int] = set()
        """Won cards, which may come to lie in line with a later row."""
        self._gone_s: dict[str, float] = {}
        self._settled: Game | None = None
        """The game in which the last call was settled. Only an undo brings it back."""

    def look(self, sight: Sight, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if not isinstance(game, DoubleRainbow) or game.outcome:
            return Findings(questions=())
        turned = {card.label for card in game.in_row}
        table = [card for card in sight.layout.cards if card.id not in self._collected]
        self._cards = self._row.cards(table, len(game.face_up) + game.face_down, turned)
        won = {card.label for held in game.collections for card in held.cards}
        self._collected |= {card.id for card in table if card.label in won and card not in self._cards}
        moves, due = list[Move](), self._missed(sight, game)
        while not game.outcome and (move := due.pop(0) if due else self._next(sight, game)):
            try:
                game = game.play(move)[0]
                moves.append(move)
            except Illegal:  # a colour that this game does not have
                break
        self._forget_the_gone(game)
        return Findings(tuple(moves), questions=() if moves else tuple(self._doubts(sight, game, seats)))

    def named(self, card_id: int, label: str) -> tuple[Move, Move] | None:
        self._strangers.named(card_id)
        self._booked = [replace(card, label=label) if card.id == card_id else card for card in self._booked]
        if (old := self._made.get(card_id)) is None:
            return None
        self._made[card_id] = replace(old, card=label)
        return old, self._made[card_id]

    def panel(self, game: Game) -> dict[str, object]:
        playing = [card.id for card in self._cards]
        return {
            "unknown": self._strangers.asked,
            "playing": playing,
            "note": None if playing or game.outcome else _NO_ROW,
        }

    def _next(self, sight: Sight, game: DoubleRainbow) -> Move | None:
        fresh = self._fresh(game)
        if game.shown:
            right = self._verdict(sight, game, fresh)
            if right is None or self._settled == game:
                return None
            self._settled = game
            return Settle(right)
        if not fresh or self._row_has_gone(game) or self._strangers.blocks(fresh[0], self._from_the_start()):
            return None
        card, label = fresh[0], fresh[0].label or ""
        needs_no_call = game.guess or not game.face_up
        self._made[card.id] = Turn(game.turn[0], label) if needs_no_call else Show(label)
        self._booked.append(card)
        return self._made[card.id]

    def _fresh(self, game: DoubleRainbow) -> list[Card]:
        """The faces that have not been booked, in the order in which they were turned."""
        known = Counter(card.label for card in self._booked) | Counter(card.label for card in game.in_row)
        cards, fresh = self._from_the_start(), []
        for card in cards:
            if card.label not in (BACK, None):
                if known[card.label] > 0:
                    known[card.label] -= 1
                elif not card.unsure:
                    fresh.append(card)
        return fresh

    def _from_the_start(self) -> list[Card]:
        backs = [place for place, card in enumerate(self._cards) if card.label == BACK]
        faces = [place for place, card in enumerate(self._cards) if card.label not in (BACK, None)]
        old = [place for place, card in enumerate(self._cards) if any(card.id == each.id for each in self._booked)]
        early, late = (faces, backs) if backs else (old, faces)
        backwards = early and late and sum(early) / len(early) > sum(late) / len(late)
        return self._cards[::-1] if backwards else self._cards

    def _missed(self, sight: Sight, game: DoubleRainbow) -> list[Move]:
        labels = {card.label for card in game.face_up}
        staying = [card for card in self._booked if card.label in labels]
        number = self._strangers.look(self._from_the_start(), staying, sight.laid_from, sight.time_s)
        if number is None or not game.face_up or (game.shown and game.face_down == 1):
            return []
        self._made[number] = Missed()
        if game.shown:
            return [Settle(right=any(card.label == game.shown.label for card in self._cards)), Missed()]
        return [Missed()]

    def _verdict(self, sight: Sight, game: DoubleRainbow, fresh: Sequence[Card]) -> bool | None:
        """A card that stays was called right, and one that makes way was not."""
        assert game.shown
        shown = self._as_seen(game.shown.label)
        if any(card.label == (shown.label if shown else game.shown.label) for card in self._cards):
            self._gone_s.clear()
            return True if fresh and game.face_down > 1 else None
        heir = any(card.label and in_place_of(card, shown) for card in self._cards) if shown else bool(fresh)
        if game.face_down > 1:
            if self._row_has_gone(game):
                return None
            return False if heir or fresh or (not game.draw_pile and self._for_a_while("card", sight)) else None
        if not game.draw_pile:
            return None
        if self._row_has_gone(game):
            return True if heir or self._for_a_while("row", sight) else None
        return False if heir else None

    def _as_seen(self, label: str) -> Card | None:
        """The last card to be turned. Its move may have been overruled, so its label need not be the game's."""
        alike = [card for card in self._booked if card.label == label]
        return next(reversed(alike or self._booked), None)

    def _row_has_gone(self, game: DoubleRainbow) -> bool:
        """Most of its face-up cards are no longer there. Those under a hand still are."""
        earlier = self._booked[:-1] if game.shown else self._booked
        labels = {card.label for card in game.face_up}
        if len(earlier) == len(game.face_up):
            labels |= {card.label or "" for card in earlier}
        return 3 * sum(card.label in labels for card in self._cards) < len(game.face_up)

    def _for_a_while(self, what: str, sight: Sight) -> bool:
        return sight.time_s - self._gone_s.setdefault(what, sight.time_s) >= _GONE_S

    def _forget_the_gone(self, game: DoubleRainbow) -> None:
        lying = Counter(card.label for card in self._cards) | Counter(card.label for card in game.in_row)
        kept = []
        for card in self._booked:
            lying[card.label] -= 1
            if lying[card.label] >= 0 or (game.shown and card is self._booked[-1]):
                kept.append(card)
        self._booked = kept
        if not game.shown:
            self._gone_s.clear()

    def _doubts(self, sight: Sight, game: DoubleRainbow, seats: Sequence[Seat]) -> Iterator[Question]:
        if not self._row_has_gone(game):
            return
        caller, heir = (game.players[seat] for seat in game.seats_from(game.seat)[:2])
        if game.shown and game.face_down == 1:
            if not game.draw_pile:
                elsewhere = [card for card in sight.layout.cards if card not in self._cards]
                taker = homes.taker([card.label for card in game.in_row], elsewhere, game, seats, sight.layout)
                choices = Choice(caller, Settle(right=True)), Choice(heir, Settle(right=False))
                ordered = choices[::-1] if taker == heir else choices
                text = f"Did {taker} take the last row? Tap who did." if taker else "Who took the last row?"
                yield Question("last row", text, ordered, needs_a_tap=taker is None)
        elif sum(card.label == BACK for card in self._cards) > game.face_down:
            takers = tuple(Choice(game.players[s], TakeRow(game.players[s])) for s in game.seats_from(game.seat))
            yield Question("row", "I missed the end of that row. Who won it?", takers)
