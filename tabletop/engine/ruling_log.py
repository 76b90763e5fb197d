"""The camera's calls and questions, and what the players make of them. All of it goes through the scorekeeper."""

import logging
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from referee.core.calls import Call, Confirmation, Question
from referee.core.game import Game, Illegal, Move
from referee.core.messages import Message, message_of
from tabletop.engine.rulings import DECIDED, OpenRuling
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.taps import Sender, Stale
from tabletop.storage.database import StoreError
from tabletop.storage.position import Played, Position

_MOST_KEPT = 200  # calls; the replay of an older one keeps its first words, and more makes the journal's note longer
_MOST_OTHERS = 40  # the same for bursts of movement and answered questions
_MOST_OPEN = 3  # more calls that wait for a tap would crowd the page
_SEQUEL_S = 15.0  # after a call, in which its players act on it; longer takes a pair for a misread card
_NOTE = "rulings"
_CAMERA = Sender("camera")
_log = logging.getLogger(__name__)


class _Note(Struct):
    """What outlives a restart."""

    rulings: list[OpenRuling] = []
    questions: list[OpenRuling] = []
    """Those that were declined do not wait."""
    latest_id: str = ""
    length: int = 0
    """Of the game in which the questions were asked."""


class RulingLog:
    """One game's calls and questions, and the camera's moves. With no `scorekeeper`, nothing is scored or stored."""

    def __init__(self, scorekeeper: Scorekeeper | None) -> None:
        self._scorekeeper = scorekeeper
        self._game_id = (scorekeeper and scorekeeper.game_id) or ""
        self._saved = _note_of(scorekeeper, self._game_id) if scorekeeper else _Note()
        self._rulings = {ruling.id: ruling for ruling in self._saved.rulings}
        """Oldest first: the calls, and the questions that were answered."""
        self._questions: dict[str, OpenRuling] = {}
        self._declined: dict[str, OpenRuling] = {}
        """Both by topic."""
        self._carried = [*self._saved.questions]
        """See `carry_over`."""
        self._length = self._saved.length
        self._latest_id = self._saved.latest_id
        self._position: Position | None = None
        """As last caught up with. Our own moves clear it, since an undo of one leads back to that very object."""
        self._unstored: deque[Move] = deque()
        self.problem: Message | None = None

    @property
    def all(self) -> tuple[OpenRuling, ...]:
        return (*self._rulings.values(), *self._asked)

    @property
    def latest(self) -> OpenRuling | None:
        return self._rulings.get(self._latest_id)

    @property
    def waiting(self) -> tuple[OpenRuling, ...]:
        """Those that wait for a tap. A question about the table gives way to an open call on the same thing."""
        calls = [ruling for ruling in self._rulings.values() if ruling.waiting][-_MOST_OPEN:]
        topics = {call.topic for call in calls}
        return (*calls, *(question for question in self._asked if question.topic not in topics))

    @property
    def _asked(self) -> list[OpenRuling]:
        return [*(each for each in self._carried if each.waiting), *self._questions.values()]

    def enter(self, call: Call) -> OpenRuling:
        """Log a call, and play its moves."""
        after = max((played.number for played in self._standing()), default=0) if call.verdict else 0
        entry = self._play(call.moves)
        alike = [each for each in self._rulings.values() if bool(each.verdict) == bool(call.verdict)]
        for old in alike[: -(_MOST_KEPT if call.verdict else _MOST_OTHERS)]:
            del self._rulings[old.id]
        ruling = OpenRuling.of_call(call, entry, after, asks=bool(call.verdict and self._scorekeeper and not entry))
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
        for old in reversed([*self._rulings.values()]):
            ruling = self._rulings[old.id] = self._as_it_stands(old, standing)
            if ruling.words != old.words:
                changed.append(ruling)
            if ruling.waiting and not old.waiting:
                self._latest_id = ruling.id
        if self._scorekeeper.length != self._length:
            self._length = self._scorekeeper.length
            self._carried = []
        return changed

    def carry_over(self) -> None:
        """Keep the questions, and the answers to them, for an observer that has yet to see what they were about.

        They last until the game moves on.
        """
        self._carried += [*self._questions.values(), *self._declined.values()]
        self._questions = {}
        self._declined = {}

    def save(self) -> None:
        """Write what has changed to the journal. Movement in which nobody saw a claim is not worth a write."""
        kept = [each for each in self._rulings.values() if each.verdict or each.first or each.id == self._latest_id]
        asked = [*self._carried, *self._questions.values(), *self._declined.values()]
        length = self._scorekeeper.length if self._scorekeeper and asked else 0
        if self._scorekeeper and (note := _Note(kept, asked, self._latest_id, length)) != self._saved:
            self._saved = note
            self._scorekeeper.set_note(self._game_id, _NOTE, note)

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
        known = self._questions
        declined = self._declined
        self._questions = {}
        self._declined = {}
        for question in questions:
            new = OpenRuling.of_question(question, time_s)
            old = known.get(question.topic)
            if carried := next((each for each in self._carried if each.headline == new.headline), None):
                self._carried.remove(carried)  # by its words, since a new observer has its own topics
                old = replace(new, id=carried.id, waiting=carried.waiting)
            same = old and old.headline == new.headline and all(choice in old.choices for choice in new.choices)
            ruling = declined.get(question.topic) or (same and old) or new
            (self._questions if ruling.waiting else self._declined)[question.topic] = ruling

    def accept(self, questions: Sequence[Question], before_s: float) -> list[Question]:
        """Do what the table suggests where an open call has led to it, or nobody has tapped since then.

        Return the questions that this settles.
        """
        accepted = []
        for question in questions:
            asked = self._questions.get(question.topic)
            calls = [each for each in self._rulings.values() if asked and _has_led_to(each, asked.time_s, question)]
            if asked and (calls or (asked.time_s <= before_s and not question.needs_a_tap)):
                suggested = question.choices[0]
                if suggested.move and (entry := self._play([suggested.move])):
                    accepted.append(question)
                    del self._questions[question.topic]
                    if calls:
                        self._settle(calls[-1], entry, suggested.label)
        return accepted

    def confirm(self, confirmation: Confirmation) -> bool:
        """Play what the table has shown, and return whether that stands. A call that it settles becomes the `latest`.

        What the players have decided, or undone, stays as it is.
        """
        move = confirmation.choice.move
        calls = [each for each in self._rulings.values() if each.verdict and _is_about(confirmation, each)]
        if not calls:
            return confirmation.call_s is None and bool(move and self._play([move]))
        ruling = calls[-1]
        if ruling.entry != ruling.first or ruling.asks != ruling.waiting:
            return False
        entry = self._play([move] if move else [], instead_of=ruling.entry)
        if entry is None and (move or ruling.entry):
            return False
        self._settle(ruling, entry if move else None, confirmation.choice.label, reason=confirmation.text)
        return True

    def answer(self, ruling_id: str, choice: int) -> OpenRuling:
        """Answer or overrule. Raises `Stale`, or what the scorekeeper raises."""
        ruling = next((each for each in reversed(self.all) if each.id == ruling_id), None)
        if ruling is None or not (ruling.is_call or ruling.waiting) or not 0 <= choice < len(ruling.choices):
            said = Message("That has been settled already, or is too old to change here. Use the Play page's moves.")
            raise Stale(said)
        picked = ruling.choices[choice]
        entry = self._position = None
        if self._scorekeeper and ruling.entry:
            entry = self._scorekeeper.overrule(ruling.entry, picked.move)
        elif self._scorekeeper and picked.move:
            entry = self._scorekeeper.play(picked.move)
        if question := self._questions.pop(ruling.topic, None):
            self._declined[ruling.topic] = replace(question, waiting=False)
        self._carried = [replace(each, waiting=False) if each.topic == ruling.topic else each for each in self._carried]
        if self._scorekeeper and ruling.is_call:  # a decision on a slap is no play, and leaves the questions open
            self._length = self._scorekeeper.length
        return self._settle(ruling, entry if picked.move else None, picked.label)

    def _play(self, moves: Sequence[Move], instead_of: int | None = None) -> int | None:
        """Play the camera's moves. Return the last entry, or None if it could not be made."""
        if not (self._scorekeeper and (moves or instead_of)):
            return None
        self._position = None
        self.problem = None
        try:
            if instead_of:
                return self._scorekeeper.overrule(instead_of, moves[0] if moves else None, _CAMERA)
            return [self._scorekeeper.play(move, _CAMERA) for move in moves][-1]
        except Illegal as refusal:  # a tap changed the game in the same instant
            _log.info("A move seen by the camera was refused: %s", refusal)
        except StoreError as error:
            self.problem = message_of(error)
        return None

    def _settle(self, ruling: OpenRuling, entry: int | None, label: Message, reason: Message = DECIDED) -> OpenRuling:
        """Close a ruling. A question is kept too, so that its move is not taken for the answer to a call."""
        played = self._played(entry)
        if ruling.is_call:
            self._latest_id = ruling.id
        return self.amend(ruling.standing_as(played) if played else ruling.struck_out(label, reason))

    def _as_it_stands(self, ruling: OpenRuling, standing: Mapping[int, Played]) -> OpenRuling:
        """Return a ruling as the journal has it now. `standing` are its moves, by their `first`."""
        own = (standing[first] for first in (ruling.first, *ruling.earlier) if first and first in standing)
        if played := next(own, None) or (ruling.waiting and self._tap_for(ruling, standing.values())):
            return ruling.standing_as(played)
        if ruling.entry is None:
            return ruling
        return ruling.undone() if self._scorekeeper and self._scorekeeper.last_action == "undo" else ruling.struck_out()

    def _standing(self) -> Iterable[Played]:
        return self._scorekeeper.standing if self._scorekeeper else ()

    def _played(self, entry: int | None) -> Played | None:
        return next((played for played in self._standing() if played.number == entry), None)

    def _tap_for(self, ruling: OpenRuling, standing: Iterable[Played]) -> Played | None:
        """Return a move that a person has made since, which answers a call."""
        kinds = {choice.move["kind"] for choice in ruling.choices if choice.move}
        taken = {first for each in self._rulings.values() for first in (each.first, *each.earlier)}
        taps = (each for each in standing if each.first > ruling.after and each.first not in taken)
        return next((tap for tap in taps if tap.source == "person" and tap.move["kind"] in kinds), None)


def _has_led_to(call: OpenRuling, asked_s: float, question: Question) -> bool:
    """Return whether an open call explains a question. For a costly one, an old call may only be a coincidence."""
    is_timely = 0 < asked_s - call.time_s < _SEQUEL_S or not question.needs_a_tap
    return call.waiting and call.topic == question.topic and is_timely


def _is_about(confirmation: Confirmation, call: OpenRuling) -> bool:
    return call.time_s == confirmation.call_s or (call.waiting and call.topic == confirmation.topic)


def stored_rulings(scorekeeper: Scorekeeper, game_id: str) -> list[OpenRuling]:
    """Return the calls of any game, as they stood when it was last on the table."""
    return _note_of(scorekeeper, game_id).rulings


def _note_of(scorekeeper: Scorekeeper, game_id: str) -> _Note:
    return scorekeeper.note(game_id, _NOTE, _Note) or _Note()
