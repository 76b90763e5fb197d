"""The rules of the Smurf card game, S1 to S7."""

from dataclasses import dataclass, replace
from typing import Self

from referee.core.game import Countdown, Game, Illegal, Move, Outcome, Reverse, Ruling, SetTurn, Setup, Stop
from referee.core.messages import Message, all_of, sentences
from referee.games.smurf.cards import CASTS, Character
from referee.games.smurf.moves import Hand, Recount, ResumeDuel, Skip

RECOUNT = Message("Count the piles to put that right.")
_BATTLE_GOES_ON = Message("The battle goes on.")


@dataclass(frozen=True, kw_only=True)
class Smurf(Game):
    """The classic game, in which the whole deck wins."""

    piles: tuple[int, ...]
    duel: tuple[int, int] = (0, 1)
    """The seats that play this hand."""
    battle: Character | None = None
    staked: int = 0
    """The cards that each of the two has on the table."""
    begun: bool = False

    @classmethod
    def deal(cls, setup: Setup) -> Self:
        each, spare = divmod(setup.number("cards"), len(setup.players))
        return cls(setup=setup, piles=tuple(each + (seat < spare) for seat in range(len(setup.players))))

    @property
    def cast(self) -> dict[Character, Message]:
        return CASTS[self.setup.number("cast")]

    @property
    def scores(self) -> dict[str, int]:
        return self.by_player(self.piles)

    @property
    def turn(self) -> tuple[str, ...]:
        return tuple(self.players[seat] for seat in sorted(self.duel))

    @property
    def coming_turns(self) -> list[tuple[str, str]]:
        """The twos who play, once round the table from this hand, if any battle's cards are taken back."""
        game = self._taken_back()
        turns: list[tuple[str, str]] = []
        while game.turn not in turns:
            one, other = game.turn
            turns.append((one, other))
            game = game._next_hand()
        return turns

    @property
    def prompt(self) -> Message:
        if self.battle:
            return Message(
                "Battle! {players}: who turns {wanted} first?", players=all_of(self.turn), wanted=self.cast[self.battle]
            )
        return Message("{players}, turn your top cards.", players=all_of(self.turn))

    @property
    def view(self) -> dict[str, object]:
        return {"characters": list(Character), "cast": self.cast, "battle": self.battle, "at_stake": 2 * self.staked}

    def restated(self, move: Move, was: Self) -> tuple[Move, ...]:
        if isinstance(move, Hand | Skip) and set(self.turn) != set(was.turn):
            return SetTurn(tuple(was.players[seat] for seat in was.duel)), move
        return (move,)

    def _play(self, move: Move) -> tuple[Self, Ruling]:
        match move:
            case Hand():
                return self._turned(move)
            case Stop():
                game = self._taken_back()
                reason = (
                    Message("When you stop, the biggest pile wins.")
                    if self.countdown
                    else Message("When you stop early, the biggest pile wins.")
                )
                return game._stopped("S7", Outcome.best_of(game.scores, reason))
            case Skip():
                reason = sentences(Message("I did not see who took those cards."), RECOUNT)
                return self._taken_back()._next_hand(), Ruling("S6", Message("A hand was missed."), reason)
            case Recount():
                return self._recounted(move.piles)
            case ResumeDuel():
                return self._resumed(move)
            case Reverse():
                return self._reversed("S6")
            case SetTurn():
                (one, other), ruling = self._seats_to_go_on(move, 2, "S6")
                game = replace(self._taken_back(), duel=(one, other))
                if out := [name for name in move.players if not game.scores[name]]:
                    raise Illegal(Message("{name} is out.", name=out[0]))
                return game, ruling
        raise Illegal(Message("That is no move in this game."))

    def _resumed(self, move: ResumeDuel) -> tuple[Self, Ruling]:
        if move.battle and not (self.battle and set(move.players) == set(self.turn)):
            raise Illegal(Message("Those two are not in a battle."))
        if not any(set(move.players) == set(turn) for turn in self.coming_turns):
            raise Illegal(Message("Those two do not play each other."))
        game = self if move.battle else self._taken_back()
        while set(game.turn) != set(move.players):
            game = game._next_hand()
        players = all_of(game.turn)
        event = (
            Message("{players} go on with their battle.", players=players)
            if move.battle
            else Message("{players} play next.", players=players)
        )
        return game, Ruling("S6", event, sentences(Message("I may have missed some hands."), RECOUNT))

    def _recounted(self, piles: tuple[int, ...]) -> tuple[Self, Ruling]:
        if len(piles) != len(self.players) or min(piles) < 0 or sum(piles) != self.setup.number("cards"):
            raise Illegal(
                Message("Give a count for each player. They must add up to {count}.", count=self.setup.number("cards"))
            )
        game = replace(self, piles=piles, battle=None, staked=0)
        if not all(piles[seat] for seat in self.duel):
            game = game._next_hand()
        return game, Ruling("S1", Message("The piles are counted."), Message("What you count outranks what I saw."))

    def _turned(self, hand: Hand) -> tuple[Self, Ruling]:
        shown = {self.seat_of(name): card for name, card in zip(hand.players, hand.cards, strict=True)}
        if set(shown) != set(self.duel):
            raise Illegal(Message("This hand is between {players}.", players=all_of(self.turn)))
        (one, first), (other, second) = shown.items()
        game = replace(self, piles=self._piles_with(-1, *self.duel), staked=self.staked + 1, begun=True)
        if self.battle is None and first != second:
            taker, strong, weak = (one, first, second) if first.takes(second) else (other, second, first)
            return game._taken_by(
                taker, "S2", Message("{strong} takes {weak}.", strong=self.cast[strong], weak=self.cast[weak])
            )
        if self.battle is None:
            reason = Message(
                "Both turned {first}. The first to turn {first} again takes everything.", first=self.cast[first]
            )
            return replace(game, battle=first)._fought_on(Ruling("S3", Message("Battle!"), reason))
        wanted = self.cast[self.battle]
        if first == second == self.battle:
            return game._fought_on(
                Ruling("S4", _BATTLE_GOES_ON, Message("Both turned {wanted} at the same time.", wanted=wanted))
            )
        if self.battle in (first, second):
            return game._taken_by(
                one if first == self.battle else other, "S3", Message("{wanted} wins the battle.", wanted=wanted)
            )
        reason = Message(
            "{first} and {second} were turned, but only {wanted} can win it.",
            first=self.cast[first],
            second=self.cast[second],
            wanted=wanted,
        )
        return game._fought_on(Ruling("S3", _BATTLE_GOES_ON, reason))

    def _fought_on(self, ruling: Ruling) -> tuple[Self, Ruling]:
        """Go on with a battle, or end it if one of the two has no cards left."""
        match [seat for seat in self.duel if self.piles[seat]]:
            case [taker]:
                return self._taken_by(taker, "S5", Message("Running out of cards loses a battle."))
            case []:
                ruling = Ruling(
                    "S5",
                    Message("{players} take back their own cards.", players=all_of(self.turn)),
                    Message("Both ran out together."),
                )
                return self._taken_back()._next_hand(), ruling
        return self, ruling

    def _taken_by(self, taker: int, clause: str, reason: Message) -> tuple[Self, Ruling]:
        piles = self._piles_with(2 * self.staked, taker)
        name = self.players[taker]
        taken = (
            Message("{name} takes both cards.", name=name)
            if self.staked == 1
            else Message("{name} takes all {count} cards.", name=name, count=2 * self.staked)
        )
        event = sentences(
            taken, *(Message("{name} is out.", name=self.players[seat]) for seat in self.duel if not piles[seat])
        )
        game = replace(self, piles=piles, battle=None, staked=0, duel=self._next_duel(piles))
        return game, Ruling(clause, event, reason)

    def _result(self) -> Outcome | None:
        if max(self.piles) == sum(self.piles):
            return Outcome.best_of(self.scores, Message("Holding the whole deck wins."))
        return None

    def _taken_back(self) -> Self:
        return replace(self, piles=self._piles_with(self.staked, *self.duel), battle=None, staked=0)

    def _piles_with(self, more: int, *seats: int) -> tuple[int, ...]:
        return tuple(pile + more if seat in seats else pile for seat, pile in enumerate(self.piles))

    def _next_hand(self) -> Self:
        return replace(self, duel=self._next_duel(self.piles))

    def _next_duel(self, piles: tuple[int, ...]) -> tuple[int, int]:
        one, *others = (seat for seat in self.seats_from(self.duel[1]) if piles[seat])
        return (one, others[0]) if others else self.duel


class TimedSmurf(Smurf):
    """The game against the clock, in which the biggest pile wins."""

    @property
    def countdown(self) -> Countdown | None:
        """From the first hand, so that dealing and seating cost no time."""
        return Countdown(60 * self.setup.number("minutes"), Stop()) if self.begun and not self.outcome else None
