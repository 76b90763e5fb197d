"""The camera's calls and questions, and what the players make of them. All of it goes through the scorekeeper."""

import logging
import secrets
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct, field
from msgspec.structs import replace

from referee.core.calls import Call, Choice, Question, Verdict
from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message, message_of, verbatim
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.taps import Sender, Stale
from tabletop.storage.database import StoreError
from tabletop.storage.entries import MoveData, move_as_data
from tabletop.storage.history import Played, Position

_MOST_KEPT = 40  # more lets older rulings be overruled from their replays, and makes the journal's note longer
_MOST_OPEN = 3  # more calls that wait for a tap would crowd the page
_NOTE = "rulings"
_DECIDED = Message("You decided it.")
_CAMERA = Sender("camera")
_log = logging.getLogger(__name__)


class StoredChoice(Struct, frozen=True):
    """A `Choice` with its move as JSON."""

    label: Message
    move: MoveData | None
    parted: tuple[int, ...]


class OpenRuling(Struct, frozen=True):
    """A call or a question, for as long as the players can answer or overrule it. The journal holds these fields."""

    headline: Message
    reason: Message
    choices: tuple[StoredChoice, ...]
    topic: str
    time_s: float
    is_call: bool = False
    """False for a question about the table."""
    verdict: Verdict | None = None
    player: str | None = None
    landings: int = 0
    waiting: bool = True
    entry: int | None = None
    """Its move in the journal, while that stands."""
    first: int | None = None
    """See `Played.first`."""
    after: int = 0
    """The last entry before it."""
    id: str = field(default_factory=lambda: secrets.token_hex(6))


class _Note(Struct):
    """What outlives a restart."""

    rulings: list[OpenRuling] = []
    questions: list[OpenRuling] = []
    latest_id: str = ""


class RulingLog:
    """One game's calls and questions, and the camera's moves. With no `scorekeeper`, nothing is scored or stored."""

    def __init__(self, scorekeeper: Scorekeeper | None) -> None:
        self._scorekeeper = scorekeeper
        self._game_id = (scorekeeper and scorekeeper.game_id) or ""
        self._saved = _Note()
        with suppress(StoreError):  # the game goes on without them
            self._saved = (scorekeeper and scorekeeper.journal().note(self._game_id, _NOTE, _Note)) or _Note()
        self._rulings = {ruling.id: ruling for ruling in self._saved.rulings}
        """Oldest first: the calls, and the questions that were answered."""
        self._questions = {question.topic: question for question in self._saved.questions}
        self._latest_id = self._saved.latest_id
        self._declined: set[str] = set()
        self._position: Position | None = None
        """As last caught up with. Our own moves clear it, since an undo of one leads back to that very object."""
        self._unstored: deque[Move] = deque()
        self.problem: Message | None = None

    @property
    def all(self) -> tuple[OpenRuling, ...]:
        return (*self._rulings.values(), *self._questions.values())

    @property
    def latest(self) -> OpenRuling | None:
        return self._rulings.get(self._latest_id)

    @property
    def waiting(self) -> tuple[OpenRuling, ...]:
        """Those that wait for a tap. A question about the table gives way to an open call on the same thing."""
        calls = [ruling for ruling in self._rulings.values() if ruling.waiting][-_MOST_OPEN:]
        topics = {call.topic for call in calls}
        return (*calls, *(question for question in self._questions.values() if question.topic not in topics))

    def enter(self, call: Call) -> OpenRuling:
        """Log a call, and play its moves."""
        after = max((played.number for played in self._standing()), default=0) if call.verdict else 0
        entry = self._play(call.moves)
        alike = [each for each in self._rulings.values() if bool(each.verdict) == bool(call.verdict)]
        for old in alike[:-_MOST_KEPT]:
            del self._rulings[old.id]
        ruling = OpenRuling(
            call.headline,
            call.reason,
            _stored(call.choices),
            call.topic,
            float(call.time_s),
            is_call=True,
            verdict=call.verdict,
            player=call.player,
            landings=len(call.contacts),
            waiting=bool(call.verdict and self._scorekeeper and not entry),
            entry=entry,
            first=entry,
            after=after,
        )
        if call.verdict:
            self._latest_id = ruling.id
        return self.amend(ruling)

    def amend(self, ruling: OpenRuling, **changes: object) -> OpenRuling:
        ruling = self._rulings[ruling.id] = replace(ruling, **changes)
        return ruling

    def catch_up(self) -> list[OpenRuling]:
        """Follow what was tapped, undone or overruled elsewhere. Return the rulings that this changes."""
        if self._scorekeeper is None or self._scorekeeper.position is self._position:
            return []
        self._position = self._scorekeeper.position
        standing = {played.first: played for played in self._standing()}
        changed = []
        for ruling in reversed([*self._rulings.values()]):
            if ruling.waiting and (tap := self._tap_for(ruling, standing.values())):
                ruling = self.amend(ruling, first=tap.first, waiting=False)
            played = standing.get(ruling.first or 0)
            if ruling.first and ruling.entry != (entry := played.number if played else None):
                headline = played.ruling.event if played else Message("No claim.")
                changed.append(self.amend(ruling, entry=entry, headline=headline, reason=_DECIDED))
        return changed

    def save(self) -> None:
        """Write what has changed to the journal. Movement in which nobody saw a claim is not worth a write."""
        kept = [each for each in self._rulings.values() if each.verdict or each.first or each.id == self._latest_id]
        if self._scorekeeper and (note := _Note(kept, [*self._questions.values()], self._latest_id)) != self._saved:
            self._saved = note
            with suppress(StoreError):  # the next change writes it all again
                self._scorekeeper.journal().set_note(self._game_id, _NOTE, note)

    def book(self, moves: Sequence[Move]) -> list[tuple[Move, Played]]:
        """Play moves, and return those that are now stored. One that finds the disk full waits, with all after it."""
        self._unstored += moves
        stored = []
        while self._unstored:
            entry = self._play([self._unstored[0]])
            if self.problem:
                break
            move = self._unstored.popleft()
            if played := self._played(entry):
                stored.append((move, played))
        return stored

    def foreseen(self, game: Game | None) -> Game | None:
        """Return the game once the moves that wait are stored, since an observer must see where its own moves lead."""
        with suppress(Illegal):
            for move in self._unstored:
                game = game and game.play(move)[0]
        return game

    def ask(self, questions: Sequence[Question], time_s: float) -> None:
        """Let these questions stand, and no others."""
        self._declined &= {question.topic for question in questions}
        asked = self._questions
        self._questions = {}
        for question in questions:
            old = asked.get(question.topic)
            if question.topic not in self._declined:
                new = OpenRuling(question.text, verbatim(""), _stored(question.choices), question.topic, float(time_s))
                self._questions[question.topic] = old if old and old.headline == new.headline else new

    def accept(self, questions: Sequence[Question], before_s: float) -> list[Question]:
        """Do what the table has suggested since then, where nobody can tap. Return the questions that this settles."""
        accepted = []
        for question in questions:
            asked = self._questions.get(question.topic)
            calls = [ruling for ruling in self._rulings.values() if ruling.waiting and ruling.topic == question.topic]
            if asked and asked.time_s <= before_s and (calls or not question.needs_a_tap):
                suggested = question.choices[0]
                if suggested.move and (entry := self._play([suggested.move])):
                    accepted.append(question)
                    del self._questions[question.topic]
                    if calls:
                        self._settle(calls[-1], entry, suggested.label, Message("The table shows it."))
        return accepted

    def answer(self, ruling_id: str, choice: int) -> OpenRuling:
        """Answer or overrule. Raises `Stale`, or what the scorekeeper raises."""
        ruling = next((each for each in self.all if each.id == ruling_id), None)
        if ruling is None or not (ruling.is_call or ruling.waiting) or not 0 <= choice < len(ruling.choices):
            said = Message("That has been settled already, or is too old to change here. Use the Play page's moves.")
            raise Stale(said)
        picked = ruling.choices[choice]
        entry = self._position = None
        if self._scorekeeper and ruling.entry:
            entry = self._scorekeeper.overrule(ruling.entry, picked.move)
        elif self._scorekeeper and picked.move:
            entry = self._scorekeeper.play(picked.move)
        if self._questions.pop(ruling.topic, None):
            self._declined.add(ruling.topic)
        return self._settle(ruling, entry if picked.move else None, picked.label, _DECIDED)

    def _play(self, moves: Sequence[Move]) -> int | None:
        """Play the camera's moves. Return the last one's entry, or None if it could not be made."""
        if not (self._scorekeeper and moves):
            return None
        self._position = None
        self.problem = None
        try:
            return [self._scorekeeper.play(move, _CAMERA) for move in moves][-1]
        except Illegal as refusal:  # a tap changed the game in the same instant
            _log.info("A move seen by the camera was refused: %s", refusal)
        except StoreError as error:
            self.problem = message_of(error)
        return None

    def _settle(self, ruling: OpenRuling, entry: int | None, label: Message, reason: Message) -> OpenRuling:
        """Close a ruling. A question is kept too, so that its move is not taken for the answer to a call."""
        played = self._played(entry)
        if ruling.is_call:
            headline = played.ruling.event if played else Message("{choice}.", choice=label)
            ruling = replace(ruling, headline=headline, reason=reason)
            self._latest_id = ruling.id
        return self.amend(ruling, waiting=False, entry=entry, first=played.first if played else ruling.first)

    def _standing(self) -> Iterable[Played]:
        return self._scorekeeper.standing if self._scorekeeper else ()

    def _played(self, entry: int | None) -> Played | None:
        return next((played for played in self._standing() if played.number == entry), None)

    def _tap_for(self, ruling: OpenRuling, standing: Iterable[Played]) -> Played | None:
        """Return a move that a person has made since, which answers a call."""
        kinds = {choice.move["kind"] for choice in ruling.choices if choice.move}
        taken = {each.first for each in self._rulings.values()}
        taps = (each for each in standing if each.first > ruling.after and each.first not in taken)
        return next((tap for tap in taps if tap.source == "person" and tap.move["kind"] in kinds), None)


def _stored(choices: Sequence[Choice]) -> tuple[StoredChoice, ...]:
    return tuple(
        StoredChoice(each.label, move_as_data(each.move) if each.move else None, each.parted) for each in choices
    )
