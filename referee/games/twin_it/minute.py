"""The rules of Twin It! against the clock, T19 to T21."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar, Self

from referee.core.game import Countdown, Game, Illegal, Move, Outcome, Ruling, Setup, Stop
from referee.core.messages import Message, Plural, default_name
from referee.games.twin_it.cards import Design
from referee.games.twin_it.moves import Bell, Claim, Finish, Scramble, SetAside, Start, TakeOut

Group = tuple[Design, ...]

_RANKS = (Message("Beginners"), Message("Prospects"), Message("Experts"), Message("Geniuses"))
_RANKS_FROM = {  # the least score of each rank, by the number of players
    1: (0, 5, 7, 10),
    2: (0, 10, 13, 18),
    3: (0, 15, 19, 27),
    4: (0, 20, 25, 36),
    5: (0, 25, 31, 45),
    6: (0, 30, 37, 54),
}
_POINTS = {2: 1, 3: 2}
_NO_TWINS = Message("No twins this time.")


class Phase(StrEnum):
    """How far the minute has got."""

    READY = "ready"
    RUNNING = "running"
    COUNTING = "counting"


def rank(score: int, players: int) -> Message:
    return _RANKS[bisect_right(_RANKS_FROM[players], score) - 1]


def _points(group: Group) -> int:
    return _POINTS.get(len(group), 0) if len(set(group) - {None}) <= 1 else 0


@dataclass(frozen=True, kw_only=True)
class Timed(Game):
    """The one-minute game, in which each player has a scoring area."""

    scoring_clause: ClassVar[str] = "T21"
    areas: dict[str, tuple[Group, ...]]
    """The groups in each scoring area."""
    phase: Phase = Phase.READY

    @classmethod
    def deal(cls, setup: Setup) -> Self:
        return cls(setup=setup, areas=dict.fromkeys(setup.players, ()))

    @property
    def scores(self) -> dict[str, int]:
        return {owner: sum(map(_points, groups)) for owner, groups in self.areas.items()}

    @property
    def prompt(self) -> Message:
        return {
            Phase.READY: Message("Shuffle the cards into one pile. Ready?"),
            Phase.RUNNING: Message("Find the twins, and set them aside!"),
            Phase.COUNTING: Message("Hands off! Count what you set aside."),
        }[self.phase]

    @property
    def view(self) -> dict[str, object]:
        return {"phase": self.phase, "areas": self.areas}

    @property
    def countdown(self) -> Countdown | None:
        return Countdown(60, Bell()) if self.phase == Phase.RUNNING else None

    @property
    def loose(self) -> int:
        return self.setup.number("cards") - sum(len(group) for groups in self.areas.values() for group in groups)

    def _play(self, move: Move) -> tuple[Self, Ruling]:
        match move, self.phase:
            case Start(), Phase.READY:
                ruling = Ruling(
                    "T19",
                    Message("Go!"),
                    Message("You have one minute. Spread the cards out, and turn them as you like."),
                )
                return replace(self, phase=Phase.RUNNING), ruling
            case Start(), _:
                raise Illegal(Message("The minute has been started already."))
            case Stop(), _:
                return replace(self, phase=Phase.COUNTING)._stopped(self.scoring_clause, self._counted())
            case _, Phase.READY:
                raise Illegal(Message("Start the minute first."))
            case Bell(), Phase.RUNNING:
                ruling = Ruling(
                    "T19", Message("Time is up!"), Message("Only what you set aside counts. You may tidy it.")
                )
                return replace(self, phase=Phase.COUNTING), ruling
            case SetAside(group, by), _:
                return self._set_aside(self._area_of(by), group)
            case TakeOut(group, by), _:
                return self._taken_out(self._area_of(by), group)
            case Finish(), Phase.COUNTING:
                reason = Message("A pair scores 1, and a treble 2.")
                ruling = Ruling(self.scoring_clause, Message("Everything is counted."), reason)
                return replace(self, outcome=self._counted()), ruling
            case Finish(), _:
                raise Illegal(Message("Wait for the bell."))
            case Claim() | Scramble(), _:
                raise Illegal(
                    Message("Against the clock, sets cannot be slapped or stolen. Set your own matches aside.")
                )
        raise Illegal(Message("That move cannot be made now."))

    def _area_of(self, name: str | None) -> str:
        if name is None:
            raise Illegal(Message("Say whose cards they are."))
        self.seat_of(name)
        return name

    def _set_aside(self, owner: str, group: Group) -> tuple[Self, Ruling]:
        if len(group) < 2:
            raise Illegal(Message("One card alone is not a match."))
        if len(group) > self.loose:
            raise Illegal(Message("There are not that many cards left."))
        if not _points(group):
            event = Message("That group scores nothing.")
            reason = Message("A group must be two or three twins, with no stranger.")
        elif len(group) == 2:
            event = Message("{owner} sets a pair aside.", owner=owner)
            reason = Message("A pair scores 1 point.")
        else:
            event = Message("{owner} sets a treble aside.", owner=owner)
            reason = Message("A treble scores 2 points.")
        return replace(self, areas=self.areas | {owner: (*self.areas[owner], group)}), Ruling("T19", event, reason)

    def _taken_out(self, owner: str, group: Group) -> tuple[Self, Ruling]:
        groups = list(self.areas[owner])
        if group not in groups:
            raise Illegal(Message("{owner} has not set those cards aside.", owner=owner))
        groups.remove(group)
        ruling = Ruling("T19", Message("{owner} takes a group out.", owner=owner), Message("It no longer counts."))
        return replace(self, areas=self.areas | {owner: tuple(groups)}), ruling

    def _counted(self) -> Outcome:
        if [*self.scores.values()] == [0]:
            return Outcome((), _NO_TWINS, Message("Nobody scored, so nobody wins."))
        return Outcome.best_of(self.scores, Message("The highest score wins."))


class Cooperative(Timed):
    """The one-minute game in which all share one scoring area."""

    scoring_clause = "T20"

    @classmethod
    def deal(cls, setup: Setup) -> Self:
        side = default_name("The team") if len(setup.players) > 1 else setup.players[0]
        return cls(setup=setup, areas={side: ()})

    @property
    def view(self) -> dict[str, object]:
        return {
            **super().view,
            "rank": rank(sum(self.scores.values()), len(self.players)),
            "ranks": list(zip(_RANKS, _RANKS_FROM[len(self.players)], strict=True)),
        }

    def _area_of(self, name: str | None) -> str:
        (area,) = self.areas
        if name is not None and name != area:
            self.seat_of(name)
        return area

    def _counted(self) -> Outcome:
        (score,) = self.scores.values()
        earned = rank(score, len(self.players))
        points = Plural("{count} point", "{count} points", score)
        players = Plural("{count} player", "{count} players", len(self.players))
        reason = Message(
            "{points} with {players} earns the rank {earned}.", points=points, players=players, earned=earned
        )
        if not score:
            return Outcome((), _NO_TWINS, reason)
        return Outcome(self.players, Message("You are {earned}!", earned=earned), reason)
