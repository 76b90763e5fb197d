"""The rules of Rainbow Rummy, R1 to R10."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from referee.core.game import Illegal, Move, Outcome, Reverse, Ruling, Setup, Stop, TurnBasedGame, with_item
from referee.core.messages import Message, Plural, all_of, sentences
from referee.games.rainbow_rummy.arrangement import best_runs
from referee.games.rainbow_rummy.cards import BRUSH, WAYS, Collection, Direction, RainbowCard
from referee.games.rainbow_rummy.guesses import Guess, best_call, comparison
from referee.games.rainbow_rummy.moves import (
    MakeCall,
    Missed,
    ResumeTurn,
    SetRow,
    Settle,
    ShowCard,
    TakeRow,
    Turn,
)

_ROW_LENGTH = 7
_CARDS_FOR_TWO = 30


@dataclass(frozen=True, kw_only=True)
class DoubleRainbow(TurnBasedGame):
    """The standard game. The other two differ only in what wins."""

    ways: ClassVar[tuple[Direction | None, ...]] = WAYS
    draw_pile: int
    collections: tuple[Collection, ...]
    face_up: tuple[RainbowCard, ...] = ()
    face_down: int = 0
    guess: Guess | None = None
    shown: RainbowCard | None = None
    """Turned after a spoken call, and still counted among the `face_down`."""
    against: RainbowCard | None = None
    """After a correction, the card that the next is compared with, if that is not the row's last."""
    given: int = 0
    """How many of the row's first cards a correction has given to a player. They are not won a second time."""

    @classmethod
    def deal(cls, setup: Setup) -> Self:
        cards = min(setup.number("cards"), _CARDS_FOR_TWO) if len(setup.players) == 2 else setup.number("cards")
        return cls(setup=setup, draw_pile=cards, collections=(Collection(),) * len(setup.players))._with_new_row()

    @property
    def colours(self) -> tuple[str, ...]:
        """From high to low."""
        return self.setup.names("colours")

    @property
    def next_player(self) -> str:
        return self._passed_on().player

    @property
    def in_row(self) -> tuple[RainbowCard, ...]:
        return (*self.face_up, self.shown) if self.shown else self.face_up

    @property
    def row_labels(self) -> set[str]:
        return {card.label for card in self.in_row}

    @property
    def won_labels(self) -> set[str]:
        return {card.label for held in self.collections for card in held.cards}

    @property
    def last_card_waits(self) -> bool:
        """Whether the row's last card is shown, so that the whole row turns on its call."""
        return self.shown is not None and self.face_down == 1

    @property
    def unturned(self) -> int:
        """How many cards have yet to be turned."""
        return self.draw_pile + self.face_down - bool(self.shown)

    @property
    def scores(self) -> dict[str, int]:
        return self.by_player(map(self._score, self.collections))

    @property
    def prompt(self) -> Message:
        name = self.player
        if self.shown:
            heir = self.next_player
            if self.face_down > 1:
                return Message(
                    "{name}, if you were right, call again. If not, give it to {heir}.", name=name, heir=heir
                )
            return Message("{name}, if you were right, take the row. If not, give it to {heir}.", name=name, heir=heir)
        if not self.face_up:
            return Message("{name}, turn the first card of the row.", name=name)
        if self.guess:
            return Message("{name}, turn the next card.", name=name)
        return Message("{name}, higher or lower than {card}?", name=name, card=self.face_up[-1].spoken)

    @property
    def advice(self) -> Message | None:
        if not self.face_up or self.guess or self.last_card_waits:
            return None
        seen = [*self.in_row, *(card for held in self.collections for card in held.cards)]
        return best_call(self.in_row[-1], seen, self.colours, self.setup.number("cards"))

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
            "collections": self.by_player(self.collections),
        }

    def _score(self, held: Collection) -> int:
        return min(max(len(held.colours(way)) for way in self.ways) + held.brushes, len(self.colours))

    def _result(self) -> Outcome | None:
        for name, score in self.scores.items():
            if score == len(self.colours):
                return Outcome.won_by(
                    name, Message("Rainbow Rummy! {name} has every colour of the rainbow.", name=name)
                )
        reason = Message("The cards are gone, so the nearest to a rainbow wins.")
        return None if self.face_down else Outcome.best_of(self.scores, reason)

    def restated(self, move: Move, was: Self) -> tuple[Move, ...]:
        """Keep the corrected cards, but let each later card be turned by the same player, and each row end as it did.

        A call is judged again only if the correction changed the call itself, or renamed the card that it was about.
        """
        if not isinstance(move, MakeCall | Turn | ShowCard | Settle | Missed):
            return (move,)
        row = self._row_as_it_lay(was)
        guess = (self.guess or was.guess) if was.guess and row.face_up else None
        is_shifted = guess and isinstance(move, Turn | ShowCard) and len(row.face_up) != len(was.face_up)
        against = was.against or (was.face_up[-1] if is_shifted else None)
        row = replace(row, guess=guess, against=against.label if against else None)
        unchanged = SetRow(self.player, _labels(self.face_up), self.face_down, self.guess, given=self.given)
        return (move,) if row == unchanged else (row, move)

    def _row_as_it_lay(self, was: Self) -> SetRow:
        """Return this corrected row, made to begin and end where the players had theirs."""
        face_up = self.face_up if was.shown else self.in_row
        if not was.face_up and len(face_up) > 1:  # the row is no longer won, but was cleared away
            return SetRow(was.player, (), was.face_down)
        if was.face_up and was.face_down == 1 and not face_up:  # the row is now won, but stayed on the table
            return SetRow(was.player, _labels(was.face_up), 1, given=len(was.face_up))
        face_down = self.face_down - (len(face_up) - len(self.face_up))
        if face_up and min(face_down, was.face_down) <= 1:
            face_down = was.face_down
        return SetRow(was.player, _labels(face_up), face_down, given=self.given)

    def _play(self, move: Move) -> tuple[Self, Ruling]:
        if isinstance(move, SetRow):
            return self._with_row(move)
        if isinstance(move, Stop):
            reason = Message("When you stop early, the highest score wins. The row counts for nobody.")
            return self._stopped("R10", Outcome.best_of(self.scores, reason))
        game, ruling = self._play_in_row(move)
        game = replace(game, against=None) if game.against else game
        if game.face_down or not game.face_up:
            return game, ruling
        left = Plural(
            "Nothing is left to call, so {name} gets {count} more card.",
            "Nothing is left to call, so {name} gets {count} more cards.",
            len(game.face_up),
            name=game.player,
        )
        game = replace(game._with_won(*game.face_up[game.given :]), face_up=(), guess=None, given=0)
        return game, Ruling("R10", ruling.event, sentences(ruling.reason, left))

    def _play_in_row(self, move: Move) -> tuple[Self, Ruling]:
        match move:
            case MakeCall():
                return self._called(move)
            case Reverse():
                return self._reversed("R4")
            case Settle() if self.shown:
                card = self.shown.spoken
                reason = (
                    Message("{card:capital} was called right.", card=card)
                    if move.right
                    else Message("{card:capital} was called wrong.", card=card)
                )
                return self._placed(self.shown, right=move.right, reason=reason)
            case Settle():
                raise Illegal(Message("No card is waiting for that. Turn one first."))
            case TakeRow(by=None):
                returned = len(self.face_up) - self.given + self.face_down
                game = replace(self, draw_pile=self.draw_pile + returned, shown=None, guess=None)
                event = Message("The row is dealt again.")
                return game._with_new_row(), Ruling("R1", event, Message("Its cards went back to the pile."))
            case TakeRow(by=str(name)):
                game = replace(self, seat=self.seat_of(name), shown=None)._with_won(*self.in_row[self.given :])
                reason = Message("Its last cards were not seen, so they are not counted.")
                event = Message("{name} wins the row.", name=name)
                return game._passed_on()._with_new_row(), Ruling("R5", event, reason)
            case ResumeTurn():
                return self._resumed(move)
            case Turn() | ShowCard() | Missed() if self.shown:
                raise self._unsettled()
            case Turn():
                self.require_turn(move.by)
                if self.face_up and not self.guess:
                    raise Illegal(Message("Make your call before you turn the card."))
                return self._turned(move.card)
            case ShowCard():
                return self._turned(move.card)
            case Missed(card=None):
                game = self._passed_on()._with_gap_filled()
                reason = Message("It counts for nothing until it has a name.")
                event = Message("Wrong call. {name} gets a card that I could not read.", name=game.player)
                return game, Ruling("R4", event, reason)
            case Missed(card=str(label)) if label.lower() != BRUSH:
                return self._placed(self._card(label), right=False, reason=Message("The card left the row."))
            case Missed():
                return self._turned(BRUSH)
        raise Illegal(Message("That is no move in this game."))

    def _with_row(self, move: SetRow) -> tuple[Self, Ruling]:
        """Play `SetRow`. A card that is waiting goes on waiting, unless the row has grown by it."""
        face_up = tuple(map(self._card, move.face_up))
        placed = bool(self.shown) and len(face_up) != len(self.face_up)
        unplaced = self.draw_pile + self.face_down - placed
        face_down = min(move.face_down, unplaced)
        if face_down < 1 or not 0 <= move.given <= len(face_up) or (move.guess and not face_up):
            raise Illegal(Message("The row cannot lie like that."))
        game = replace(
            self,
            seat=self.seat_of(move.by),
            face_up=face_up,
            face_down=face_down,
            draw_pile=unplaced - face_down,
            guess=move.guess,
            shown=None if placed else self.shown,
            against=self._card(move.against) if move.against else None,
            given=move.given,
        )
        return game, Ruling("R4", Message("It is {name}'s turn.", name=move.by), Message("Play goes on as it did."))

    def _unsettled(self) -> Illegal:
        return Illegal(Message("First say whether {card} was called right.", card=self.in_row[-1].spoken))

    def _resumed(self, move: ResumeTurn) -> tuple[Self, Ruling]:
        """Play `ResumeTurn`. A card that is still waiting had been called right, if the turn has passed since."""
        seat = self.seat_of(move.by)
        labels = list(move.cards)
        labels += [None] * ((seat - self.seat - len(labels)) % len(self.players))
        if labels and self.last_card_waits:
            raise self._unsettled()
        if len(labels) > self.unturned:
            raise Illegal(Message("There are not enough cards left for that."))
        game = self._with_face_up(self.shown) if labels and self.shown else self
        gifts = []
        for label in labels:
            game = game._passed_on()._with_gap_filled()
            if label is None:
                gifts.append(Message("{name} got a card that I could not read", name=game.player))
            else:
                card = self._card(label)
                game = game._with_won(card)
                gifts.append(Message("{name} got {card}", name=game.player, card=card.spoken))
        reason = (
            Message("While I could not see, {gifts}.", gifts=all_of(gifts))
            if gifts
            else Message("Play goes on where it was.")
        )
        return game, Ruling("R4", Message("It is {name}'s turn.", name=move.by), reason)

    def _called(self, call: MakeCall) -> tuple[Self, Ruling]:
        """Play `MakeCall`. Whoever calls on from a card that is still waiting had called it right."""
        self.require_turn(call.by)
        if not self.face_up:
            raise Illegal(Message("Turn the first card before you call."))
        if self.last_card_waits:
            raise self._unsettled()
        game = self._with_face_up(self.shown) if self.shown else self
        reason = Message("The card to compare with is {card}. The same counts as wrong.", card=game.face_up[-1].spoken)
        event = Message("{name} calls {guess}.", name=call.by, guess=call.guess.spoken)
        return replace(game, guess=call.guess), Ruling("R2", event, reason)

    def _card(self, label: str) -> RainbowCard:
        card = RainbowCard.labelled(label, self.colours)
        if card.direction is None and None not in self.ways:
            raise Illegal(Message("Say which way the card goes: across, down or both."))
        return card

    def _turned(self, label: str) -> tuple[Self, Ruling]:
        name = self.player
        if label.lower() == BRUSH:
            ruling = Ruling(
                "R6",
                Message("{name} keeps the Brush.", name=name),
                Message("Whoever turns a Brush keeps it and plays on."),
            )
            return self._with_won(brushes=1)._with_gap_filled(), ruling
        card = self._card(label)
        if not self.face_up:
            event = Message("{name} turns {card}.", name=name, card=card.spoken)
            return self._with_face_up(card), Ruling("R1", event, Message("The first card needs no call."))
        last = self.against or self.face_up[-1]
        if self.guess:
            right, reason = self.guess.judge(last, card, self.colours)
            return self._placed(card, right=right, reason=reason)
        reason = Message("The card before it is {card}.", card=last.spoken)
        return replace(self, shown=card), Ruling("R2", comparison(last, card, self.colours), reason)

    def _with_face_up(self, card: RainbowCard) -> Self:
        return replace(self, face_up=(*self.face_up, card), face_down=self.face_down - 1, guess=None, shown=None)

    def _placed(self, card: RainbowCard, *, right: bool, reason: Message) -> tuple[Self, Ruling]:
        """Leave a called card in the row, which may win it, or give the card to the next player."""
        name = self.player
        longer = self._with_face_up(card)
        if not right:
            game = replace(self, shown=None)._passed_on()._with_won(card)._with_gap_filled()
            event = Message("Wrong call. {name} gets {card}.", name=game.player, card=card.spoken)
            return game, Ruling("R4", event, reason)
        if longer.face_down:
            event = Message("Right! It is {card}. {name} goes on.", card=card.spoken, name=name)
            return longer, Ruling("R3", event, reason)
        game = longer._with_won(*longer.face_up[self.given :])._passed_on()._with_new_row()
        event = Message(
            "Right! It is {card}. {name} wins the whole row of {count}.",
            card=card.spoken,
            name=name,
            count=len(longer.face_up),
        )
        return game, Ruling("R5", event, sentences(reason, Message("That was the row's last card.")))

    def _with_won(self, *cards: RainbowCard, brushes: int = 0) -> Self:
        """Return the game with these added to the collection of whoever's turn it is."""
        held = self.collections[self.seat]
        more = Collection(held.cards + cards, held.brushes + brushes)
        return replace(self, collections=with_item(self.collections, self.seat, more))

    def _passed_on(self) -> Self:
        return replace(self, seat=self.seats_from(self.seat)[1], guess=None)

    def _with_gap_filled(self) -> Self:
        if self.draw_pile:
            return replace(self, draw_pile=self.draw_pile - 1)
        return replace(self, face_down=self.face_down - 1)

    def _with_new_row(self) -> Self:
        length = min(_ROW_LENGTH, self.draw_pile)
        return replace(self, face_up=(), face_down=length, draw_pile=self.draw_pile - length, given=0)


class Rainbow(DoubleRainbow):
    """The simplest game, in which a card's direction does not count."""

    ways = (None,)


class TripleRainbow(DoubleRainbow):
    """The game in which runs of colours score points."""

    @property
    def view(self) -> dict[str, object]:
        return {**super().view, "runs": self.by_player(best_runs(held, self.colours) for held in self.collections)}

    def _score(self, held: Collection) -> int:
        return sum(run.points for run in best_runs(held, self.colours))

    def _result(self) -> Outcome | None:
        reason = Message("The cards are gone, so the most points wins.")
        return None if self.face_down else Outcome.best_of(self.scores, reason)


def _labels(cards: tuple[RainbowCard, ...]) -> tuple[str, ...]:
    return tuple(card.label for card in cards)
