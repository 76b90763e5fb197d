"""The camera's calls and questions, and what the players make of them. All of it goes through the scorekeeper."""

import logging
import secrets
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from referee.core.calls import Call, Choice, Question, Verdict
from referee.core.game import Game, Illegal, Move
from tabletop.engine.scorekeeper import Scorekeeper, Sender
from tabletop.storage.history import Played, Position
from tabletop.storage.journal import JournalError

_MOST_CASES = 40
_MOST_OPEN = 3
_DECIDED = "You decided it."
_CAMERA = Sender("camera")
_log = logging.getLogger(__name__)


class NoSuchRuling(Exception):
    def __init__(self) -> None:
        super().__init__("That has been settled already, or is too old to change here. Use the Play page's moves.")


@dataclass(eq=False)
class OpenRuling:
    headline: str
    reason: str
    choices: tuple[Choice, ...]
    topic: str
    time_s: float
    call: Call | None = None
    """None for a question about the table."""
    waiting: bool = True
    entry: int | None = None
    """Its move in the journal, while that stands."""
    first: int | None = None
    """See `Played.first`."""
    after: int = 0
    """The last entry before it."""
    id: str = field(default_factory=lambda: secrets.token_hex(6))


class RulingLog:
    """For one game, and one thread at a time. With no `scorekeeper`, nothing is scored."""

    def __init__(self, scorekeeper: Scorekeeper | None) -> None:
        self._scorekeeper = scorekeeper
        self._cases: list[OpenRuling] = []
        self._questions: dict[str, OpenRuling] = {}
        self._declined: set[str] = set()
        self._position: Position | None = None
        """As last caught up with. Our own moves clear it, since an undo of one leads back to that very object."""
        self._unstored: deque[Move] = deque()
        self.latest: OpenRuling | None = None
        self.problem: str | None = None

    @property
    def waiting(self) -> list[OpenRuling]:
        """A question about the table gives way to an open call on the same thing."""
        calls = [case for case in self._cases if case.waiting][-_MOST_OPEN:]
        return calls + [case for topic, case in self._questions.items() if topic not in {c.topic for c in calls}]

    def find(self, case_id: str) -> OpenRuling | None:
        return next((case for case in (*self._cases, *self._questions.values()) if case.id == case_id), None)

    def enter(self, call: Call) -> OpenRuling:
        case = OpenRuling(call.headline, call.reason, call.choices, call.topic, call.time_s, call, waiting=False)
        if call.verdict:
            case.after = max((played.number for played in self._standing()), default=0)
            case.entry = case.first = self.play(call.moves)
            case.waiting = self._scorekeeper is not None and case.entry is None
            self.latest = case
        alike = [each for each in self._cases if _is_ruling(each) == _is_ruling(case)]
        self._cases = [*(each for each in self._cases if each not in alike[:-_MOST_CASES]), case]
        return case

    def catch_up(self) -> list[OpenRuling]:
        """With what was tapped, undone or overruled elsewhere. Returns the cases that this changes."""
        if self._scorekeeper is None or (position := self._scorekeeper.position) is self._position:
            return []
        self._position, changed = position, []
        standing = {played.first: played for played in self._standing()}
        for case in reversed(self._cases):
            if case.waiting and (tap := self._tap_for(case, standing.values())):
                case.first, case.waiting = tap.first, False
            played = standing.get(case.first or 0)
            if case.first and case.entry != (played.number if played else None):
                case.entry, case.reason = played.number if played else None, _DECIDED
                case.headline = played.ruling.event if played else "No claim."
                changed.append(case)
        return changed

    def _standing(self) -> list[Played]:
        position = self._scorekeeper.position if self._scorekeeper else None
        return list(position.moves()) if position else []

    def _tap_for(self, case: OpenRuling, standing: Iterable[Played]) -> Played | None:
        kinds = {choice.move.kind for choice in case.choices if choice.move}
        taken = {each.first for each in self._cases}
        taps = (each for each in standing if each.first > case.after and each.first not in taken)
        return next((tap for tap in taps if tap.source == "person" and tap.move["kind"] in kinds), None)

    def play(self, moves: Sequence[Move]) -> int | None:
        """The last one's entry, or None if it could not be made."""
        entry = None
        try:
            for move in moves if self._scorekeeper else ():
                assert self._scorekeeper
                self._position = None
                entry, self.problem = self._scorekeeper.play(move, _CAMERA), None
        except Illegal as refusal:  # a tap changed the game in the same instant
            _log.info("A move seen by the camera was refused: %s", refusal)
            self.problem = None
            return None
        except JournalError as error:
            self.problem = str(error)
            return None
        return entry

    def book(self, moves: Sequence[Move]) -> list[tuple[Move, Played]]:
        """Returns those that are now stored. One that finds the disk full waits for room, with all after it."""
        self._unstored += moves
        stored = []
        while self._unstored:
            entry, position = self.play([self._unstored[0]]), self._scorekeeper and self._scorekeeper.position
            if self.problem:
                break
            move = self._unstored.popleft()
            stored += [(move, position.played)] if entry and position and position.played else []
        return stored

    def foreseen(self, game: Game | None) -> Game | None:
        """Once the moves that wait are stored. A watch must see the game that its own moves lead to."""
        with suppress(Illegal):
            for move in self._unstored:
                game = game and game.play(move)[0]
        return game

    def ask(self, questions: Sequence[Question], time_s: float) -> None:
        """These now stand, and no others."""
        self._declined &= {question.topic for question in questions}
        standing = {
            q.topic: OpenRuling(q.text, "", q.choices, q.topic, time_s)
            for q in questions
            if q.topic not in self._declined
        }
        for topic, case in standing.items():
            if (old := self._questions.get(topic)) and old.headline == case.headline:
                standing[topic] = old
        self._questions = standing

    def accept(self, questions: Sequence[Question], before_s: float) -> list[Question]:
        """Where nobody can tap: do what the table has suggested since then."""
        accepted = []
        for question in questions:
            asked = self._questions.get(question.topic)
            open_calls = [case for case in self._cases if case.waiting and case.topic == question.topic]
            if asked and asked.time_s <= before_s and (open_calls or not question.needs_a_tap):
                move = question.choices[0].move
                if move and (entry := self.play([move])):
                    accepted.append(question)
                    self._withdraw(question.topic)
                    for case in open_calls[-1:]:
                        self._settle(case, entry, question.choices[0], "The table shows it.")
        return accepted

    def answer(self, case_id: str, choice: int) -> OpenRuling:
        """Answer or overrule. Raises `NoSuchRuling`, or what the scorekeeper raises."""
        case = self.find(case_id)
        if case is None or not (case.call or case.waiting) or not 0 <= choice < len(case.choices):
            raise NoSuchRuling
        picked, entry, self._position = case.choices[choice], None, None
        if self._scorekeeper and case.entry:
            entry = self._scorekeeper.overrule(case.entry, picked.move)
        elif self._scorekeeper and picked.move:
            entry = self._scorekeeper.play(picked.move)
        self._settle(case, entry if picked.move else None, picked, _DECIDED)
        if case.topic in self._questions:
            self._withdraw(case.topic)
            self._declined.add(case.topic)
        return case

    def _withdraw(self, topic: str) -> None:
        self._questions = {each: case for each, case in self._questions.items() if each != topic}  # screens read it

    def _settle(self, case: OpenRuling, entry: int | None, picked: Choice, reason: str) -> None:
        played = next((each for each in self._standing() if each.number == entry), None)
        case.waiting, case.entry, case.first = False, entry, played.first if played else case.first
        if case.call:
            case.headline, case.reason = played.ruling.event if played else f"{picked.label}.", reason
            self.latest = case
        else:
            self._cases = [*self._cases, case]  # so that its move is not taken for the answer to a call


def _is_ruling(case: OpenRuling) -> bool:
    return case.call is not None and case.call.verdict is not None


def is_dispute(call: Call) -> bool:
    """Whether it is worth keeping with the game."""
    return call.verdict is not None and (call.verdict != Verdict.WON or any(len(race.hands) > 1 for race in call.races))
