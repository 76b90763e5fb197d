"""The camera's calls and questions, and what the players make of them. All of it goes through the scorekeeper."""

import logging
import secrets
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from referee.core.calls import Call, Choice, Question
from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message, verbatim
from tabletop.engine.scorekeeper import Scorekeeper, Sender
from tabletop.storage.history import Played, Position
from tabletop.storage.journal import JournalError

_MOST_KEPT = 40
_MOST_OPEN = 3
_DECIDED = Message("You decided it.")
_CAMERA = Sender("camera")
_log = logging.getLogger(__name__)


class NoSuchRuling(Exception):
    def __init__(self) -> None:
        super().__init__("That has been settled already, or is too old to change here. Use the Play page's moves.")


@dataclass(frozen=True, eq=False)
class OpenRuling:
    """A call or a question, for as long as the players can answer or overrule it."""

    headline: Message
    reason: Message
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
    """One game's calls and questions, and the camera's moves. With no `scorekeeper`, nothing is scored."""

    def __init__(self, scorekeeper: Scorekeeper | None) -> None:
        self._scorekeeper = scorekeeper
        self._rulings: dict[str, OpenRuling] = {}
        """By id, oldest first: the calls, and the questions that were answered."""
        self._questions: dict[str, OpenRuling] = {}
        """By topic."""
        self._declined: set[str] = set()
        self._position: Position | None = None
        """As last caught up with. Our own moves clear it, since an undo of one leads back to that very object."""
        self._unstored: deque[Move] = deque()
        self._latest_id = ""
        self.problem: str | None = None

    @property
    def all(self) -> tuple[OpenRuling, ...]:
        return (*self._rulings.values(), *self._questions.values())

    @property
    def latest(self) -> OpenRuling | None:
        return self._rulings.get(self._latest_id)

    @property
    def waiting(self) -> tuple[OpenRuling, ...]:
        """A question about the table gives way to an open call on the same thing."""
        calls = [ruling for ruling in self._rulings.values() if ruling.waiting][-_MOST_OPEN:]
        return (*calls, *(each for each in self._questions.values() if all(c.topic != each.topic for c in calls)))

    def enter(self, call: Call) -> OpenRuling:
        """Log a call, and play its moves."""
        ruling = OpenRuling(call.headline, call.reason, call.choices, call.topic, call.time_s, call, waiting=False)
        if call.verdict:
            after = max((played.number for played in self._standing()), default=0)
            entry = self.play(call.moves)
            ruling = replace(
                ruling, after=after, entry=entry, first=entry, waiting=bool(self._scorekeeper and not entry)
            )
            self._latest_id = ruling.id
        for old in [each for each in self._rulings.values() if _has_verdict(each) == _has_verdict(ruling)][
            :-_MOST_KEPT
        ]:
            del self._rulings[old.id]
        return self._put(ruling)

    def amend(self, ruling: OpenRuling, call: Call) -> OpenRuling:
        return self._put(replace(ruling, call=call))

    def catch_up(self) -> list[OpenRuling]:
        """Follow what was tapped, undone or overruled elsewhere. Return the rulings that this changes."""
        if self._scorekeeper is None or self._scorekeeper.position is self._position:
            return []
        self._position = self._scorekeeper.position
        standing = {played.first: played for played in self._standing()}
        changed = []
        for ruling in reversed([*self._rulings.values()]):
            if ruling.waiting and (tap := self._tap_for(ruling, standing.values())):
                ruling = self._put(replace(ruling, first=tap.first, waiting=False))
            played = standing.get(ruling.first or 0)
            if ruling.first and ruling.entry != (entry := played.number if played else None):
                headline = played.ruling.event if played else Message("No claim.")
                changed.append(self._put(replace(ruling, entry=entry, headline=headline, reason=_DECIDED)))
        return changed

    def _put(self, ruling: OpenRuling) -> OpenRuling:
        self._rulings[ruling.id] = ruling
        return ruling

    def _standing(self) -> list[Played]:
        return self._scorekeeper.standing if self._scorekeeper else []

    def _tap_for(self, case: OpenRuling, standing: Iterable[Played]) -> Played | None:
        kinds = {choice.move.kind for choice in case.choices if choice.move}
        taken = {each.first for each in self._rulings.values()}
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
            q.topic: OpenRuling(q.text, verbatim(""), q.choices, q.topic, time_s)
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
            open_calls = [case for case in self._rulings.values() if case.waiting and case.topic == question.topic]
            if asked and asked.time_s <= before_s and (open_calls or not question.needs_a_tap):
                move = question.choices[0].move
                if move and (entry := self.play([move])):
                    accepted.append(question)
                    del self._questions[question.topic]
                    for case in open_calls[-1:]:
                        self._settle(case, entry, question.choices[0], Message("The table shows it."))
        return accepted

    def answer(self, ruling_id: str, choice: int) -> OpenRuling:
        """Answer or overrule. Raises `NoSuchRuling`, or what the scorekeeper raises."""
        ruling = next((each for each in self.all if each.id == ruling_id), None)
        if ruling is None or not (ruling.call or ruling.waiting) or not 0 <= choice < len(ruling.choices):
            raise NoSuchRuling
        picked = ruling.choices[choice]
        entry = self._position = None
        if self._scorekeeper and ruling.entry:
            entry = self._scorekeeper.overrule(ruling.entry, picked.move)
        elif self._scorekeeper and picked.move:
            entry = self._scorekeeper.play(picked.move)
        if self._questions.pop(ruling.topic, None):
            self._declined.add(ruling.topic)
        return self._settle(ruling, entry if picked.move else None, picked, _DECIDED)

    def _settle(self, ruling: OpenRuling, entry: int | None, picked: Choice, reason: Message) -> OpenRuling:
        """A question is kept too, so that its move is not taken for the answer to a call."""
        played = next((each for each in self._standing() if each.number == entry), None)
        ruling = replace(ruling, waiting=False, entry=entry, first=played.first if played else ruling.first)
        if ruling.call:
            ruling = replace(
                ruling,
                headline=played.ruling.event if played else Message("{choice}.", choice=picked.label),
                reason=reason,
            )
            self._latest_id = ruling.id
        return self._put(ruling)


def _has_verdict(ruling: OpenRuling) -> bool:
    return ruling.call is not None and ruling.call.verdict is not None
