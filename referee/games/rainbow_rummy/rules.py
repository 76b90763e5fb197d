"""The rules of Rainbow Rummy, R1 to R10."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from referee.core.game import Game, Illegal, Move, Outcome, Reverse, Ruling, Setup, with_item
from referee.core.words import counted, listed
from referee.games.rainbow_rummy.arrangement import best_runs
from referee.games.rainbow_rummy.cards import BRUSH, WAYS, Card, Collection, Direction
from referee.games.rainbow_rummy.moves import Call, Guess, Missed, Resume, Settle, Show, TakeRow, Turn
from referee.games.rainbow_rummy.odds import chances

_ROW = 7
_CARDS_FOR_TWO = 30


@dataclass(frozen=True, kw_only=True)
class DoubleRainbow(Game):
    """The standard game. The other two differ only in what wins."""

    ways: ClassVar[tuple[Direction | None, ...]] = WAYS
    draw_pile: int
    collections: tuple[Collection, ...]
    face_up: tuple[Card, ...] = ()
    face_down: int = 0
    seat: int = 0
    guess: Guess | None = None
    shown: Card | None = None
    """Turned after a spoken call, and still counted among the `face_down`."""

    @classmethod
    def deal(cls, setup: Setup) -> Self:
        cards = min(setup.number("cards"), _CARDS_FOR_TWO) if len(setup.players) == 2 else setup.number("cards")
        return cls(setup=setup, draw_pile=cards, collections=(Collection(),) * len(setup.players))._with_new_row()

    @property
    def colours(self) -> tuple[str, ...]:
        """From high to low."""
        return self.setup.names("colours")

    @property
    def in_row(self) -> tuple[Card, ...]:
        return (*self.face_up, self.shown) if self.shown else self.face_up

    @property
    def scores(self) -> dict[str, int]:
        return {name: self._score(held) for name, held in zip(self.players, self.collections, strict=True)}

    @property
    def turn(self) -> tuple[str, ...]:
        return (self.players[self.seat],)

    @property
    def prompt(self) -> str:
        name = self.players[self.seat]
        if self.shown:
            reward = "call again" if self.face_down > 1 else "take the row"
            return f"{name}, if you were right, {reward}. If not, give it to {self._passed_on().turn[0]}."
        if not self.face_up:
            return f"{name}, turn the first card of the row."
        return f"{name}, turn the next card." if self.guess else f"{name}, higher or lower than {self.face_up[-1]}?"

    @property
    def advice(self) -> str | None:
        if not self.face_up or self.guess or (self.shown and self.face_down == 1):
            return None
        seen = [*self.in_row, *(card for held in self.collections for card in held.cards)]
        odds = chances(self.in_row[-1], seen, self.colours, self.setup.number("cards"))
        best = max(odds, key=odds.__getitem__)
        return f"After {self.in_row[-1]}, call {best}. That is right about {round(odds[best] * 10)} times in 10."

    @property
    def view(self) -> dict[str, object]:
        return {
            "colours": self.colours,
            "directions_count": None not in self.ways,
            "face_up": self.face_up,
            "face_down": self.face_down,
            "draw_pile": self.draw_pile,
            "guess": self.guess,
            "shown": self.shown,
            "collections": dict(zip(self.players, self.collections, strict=True)),
        }

    def _score(self, held: Collection) -> int:
        return min(max(len(held.colours(way)) for way in self.ways) + held.brushes, len(self.colours))

    def _result(self, *, cards_gone: bool) -> Outcome | None:
        for name, score in self.scores.items():
            if score == len(self.colours):
                return Outcome.won_by(name, f"Rainbow Rummy! {name} has every colour of the rainbow.")
        reason = "The cards are gone, so the nearest to a rainbow wins."
        return Outcome.best_of(self.scores, reason) if cards_gone else None

    def _play(self, move: Move) -> tuple[Self, Ruling]:
        if isinstance(move, Call):
            return self._called(move)
        if isinstance(move, Reverse):
            return self._reversed("R4")
        game, ruling = self._card_played(move)
        return game._settled(ruling)

    def _card_played(self, move: Move) -> tuple[Self, Ruling]:
        match move:
            case Settle() if self.shown:
                reason = f"{str(self.shown).capitalize()} was called {'right' if move.right else 'wrong'}."
                return self._placed(self.shown, right=move.right, reason=reason)
            case Settle():
                raise Illegal("No card is waiting for that. Turn one first.")
            case TakeRow(by=None):
                game = replace(
                    self, draw_pile=self.draw_pile + len(self.face_up) + self.face_down, shown=None, guess=None
                )
                return game._with_new_row(), Ruling("R1", "The row is dealt again.", "Its cards went back to the pile.")
            case TakeRow(by=str(name)):
                game = replace(self, seat=self.seat_of(name), shown=None)._given(Collection(self.in_row))
                reason = "Its last cards were not seen, so they are not counted."
                return game._passed_on()._with_new_row(), Ruling("R5", f"{name} wins the row.", reason)
            case Resume():
                return self._resumed(move)
            case Turn() | Show() | Missed() if self.shown:
                raise Illegal(f"First say whether {self.shown} was called right.")
            case Turn():
                self.require_turn(move.by)
                if self.face_up and not self.guess:
                    raise Illegal("Make your call before you turn the card.")
                return self._turned(move.card)
            case Show():
                return self._turned(move.card)
            case Missed(card=None):
                game, reason = self._passed_on()._with_gap_filled(), "It counts for nothing until it has a name."
                return game, Ruling("R4", f"Wrong call. {game.turn[0]} gets a card that I could not read.", reason)
            case Missed(card=str(label)) if label.lower() != BRUSH:
                return self._placed(self._read(label), right=False, reason="The card left the row.")
            case Missed():
                return self._turned(BRUSH)
        raise Illegal("That is no move in this game.")

    def _resumed(self, move: Resume) -> tuple[Self, Ruling]:
        """A card that is still waiting had been called right, if the turn has passed since."""
        seat, labels = self.seat_of(move.by), list(move.cards)
        labels += [None] * ((seat - self.seat - len(labels)) % len(self.players))
        if labels and self.shown and self.face_down == 1:
            raise Illegal(f"First say whether {self.shown} was called right.")
        if len(labels) > self.draw_pile + self.face_down - bool(self.shown):
            raise Illegal("There are not enough cards left for that.")
        game, gifts = self._longer(self.shown) if labels and self.shown else replace(self), []
        for label in labels:
            card = None if label is None else self._read(label)
            game = game._passed_on()._given(Collection((card,) if card else ()))._with_gap_filled()
            gifts.append(f"{game.turn[0]} got {card or 'a card that I could not read'}")
        reason = f"While I could not see, {listed(gifts)}." if gifts else "Play goes on where it was."
        return game, Ruling("R4", f"It is {move.by}'s turn.", reason)

    def _called(self, call: Call) -> tuple[Self, Ruling]:
        """Whoever calls on from a card that is still waiting had called it right."""
        self.require_turn(call.by)
        if not self.face_up:
            raise Illegal("Turn the first card before you call.")
        if self.shown and self.face_down == 1:
            raise Illegal(f"First say whether {self.shown} was called right.")
        game = self._placed(self.shown, right=True, reason="")[0] if self.shown else self
        reason = f"The card to compare with is {game.face_up[-1]}. The same counts as wrong."
        return replace(game, guess=call.guess), Ruling("R2", f"{call.by} calls {call.guess}.", reason)

    def _read(self, label: str) -> Card:
        card = Card.labelled(label, self.colours)
        if card.direction is None and None not in self.ways:
            raise Illegal("Say which way the card goes: across, down or both.")
        return card

    def _turned(self, label: str) -> tuple[Self, Ruling]:
        name = self.players[self.seat]
        if label.lower() == BRUSH:
            ruling = Ruling("R6", f"{name} keeps the Brush.", "Whoever turns a Brush keeps it and plays on.")
            return self._given(Collection(brushes=1))._with_gap_filled(), ruling
        card = self._read(label)
        if not self.face_up:
            return self._longer(card), Ruling("R1", f"{name} turns {card}.", "The first card needs no call.")
        last = self.face_up[-1]
        if self.guess:
            right, reason = self._judged(self.guess, last, card)
            return self._placed(card, right=right, reason=reason)
        rises = (guess.rise(last, card, self.colours) for guess in (Guess.HIGHER_NUMBER, Guess.HIGHER_COLOUR))
        number, colour = ("a higher" if rise > 0 else "a lower" if rise < 0 else "the same" for rise in rises)
        event = f"{str(card).capitalize()}: {number} number and {colour} colour."
        return replace(self, shown=card), Ruling("R2", event, f"The card before it is {last}.")

    def _longer(self, card: Card) -> Self:
        return replace(self, face_up=(*self.face_up, card), face_down=self.face_down - 1, guess=None, shown=None)

    def _placed(self, card: Card, *, right: bool, reason: str) -> tuple[Self, Ruling]:
        name, longer = self.players[self.seat], self._longer(card)
        if not right:
            game = replace(self, shown=None)._passed_on()._given(Collection((card,)))._with_gap_filled()
            return game, Ruling("R4", f"Wrong call. {game.players[game.seat]} gets {card}.", reason)
        if longer.face_down:
            return longer, Ruling("R3", f"Right! {name} goes on.", reason)
        game = longer._given(Collection(longer.face_up))._passed_on()._with_new_row()
        event = f"Right! {name} wins the whole row of {len(longer.face_up)}."
        return game, Ruling("R5", event, f"{reason} That was the row's last card.")

    def _judged(self, guess: Guess, last: Card, card: Card) -> tuple[bool, str]:
        new, old = (str(each.number) if guess.by_number else each.colour for each in (card, last))
        if (rise := guess.rise(last, card, self.colours)) == 0:
            return False, f"Both cards are {new}, and the same is not higher or lower."
        return rise > 0, f"{new.capitalize()} is {'higher' if (rise > 0) == guess.upward else 'lower'} than {old}."

    def _settled(self, ruling: Ruling) -> tuple[Self, Ruling]:
        """After each card: the game may be won, or have nothing left to call."""
        game = self
        if self.face_up and not self.face_down:
            game = replace(self._given(Collection(self.face_up)), face_up=(), guess=None)
            left = (
                f"Nothing is left to call, so {self.players[self.seat]} gets {counted(len(self.face_up), 'more card')}."
            )
            ruling = Ruling("R10", ruling.event, f"{ruling.reason} {left}")
        return replace(game, outcome=game._result(cards_gone=not game.face_down)), ruling

    def _given(self, gift: Collection) -> Self:
        return replace(self, collections=with_item(self.collections, self.seat, self.collections[self.seat] + gift))

    def _passed_on(self) -> Self:
        return replace(self, seat=self.seats_from(self.seat)[1], guess=None)

    def _with_gap_filled(self) -> Self:
        if self.draw_pile:
            return replace(self, draw_pile=self.draw_pile - 1)
        return replace(self, face_down=self.face_down - 1)

    def _with_new_row(self) -> Self:
        length = min(_ROW, self.draw_pile)
        return replace(self, face_up=(), face_down=length, draw_pile=self.draw_pile - length)


class Rainbow(DoubleRainbow):
    ways = (None,)


class TripleRainbow(DoubleRainbow):
    @property
    def view(self) -> dict[str, object]:
        runs = (best_runs(held, self.colours) for held in self.collections)
        return {**super().view, "runs": dict(zip(self.players, runs, strict=True))}

    def _score(self, held: Collection) -> int:
        return sum(run.points for run in best_runs(held, self.colours))

    def _result(self, *, cards_gone: bool) -> Outcome | None:
        return Outcome.best_of(self.scores, "The cards are gone, so the most points wins.") if cards_gone else None
