"""One child's round of one drill. It is the same on a screen and at the table; only the cards come from elsewhere."""

import random
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from referee.core.game import Illegal
from referee.drills.drill import Fact, Lesson, Option, Question, cards_of
from referee.drills.hints import STEPS
from referee.games.registry import DRILLS
from tabletop.trainer import progress
from tabletop.trainer.packs import UNNAMED, Pack
from tabletop.trainer.profile_store import ProfileStore
from tabletop.trainer.profiles import AnswerRecord, Place, ProfileRecord, RoundRecord

QUESTIONS = 8
SETS_TO_WIN = 5
_ONE_SLAP = timedelta(seconds=2.5)  # a lone hand on a card for longer was only flipping or leaning
_TABLE_REACH_S = 1.5  # a hand needs longer than a tap, and the camera a moment to see it rest


@dataclass(eq=False)
class AskedQuestion:
    number: int
    question: Question
    pack: Pack
    since: datetime
    picked: list[Option] = field(default_factory=list)
    picked_at: datetime | None = None
    hints: int = 0
    right: bool | None = None
    """None until it is answered."""
    too_slow: bool = False
    lesson: Lesson | None = None


class Round:
    """For one thread at a time. An answer is on the disk before it counts; else `StoreError` is raised."""

    def __init__(
        self, profile_store: ProfileStore, child_id: str, drill: str, place: Place, dice: random.Random
    ) -> None:
        self.id, self.place, (self.game, self.drill) = secrets.token_hex(8), place, DRILLS[drill]
        self._profile_store, self._child_id, self._dice = profile_store, child_id, dice
        records = profile_store.profile(child_id)[1]
        self._answers, self.rating = progress.answers_to(records, drill), progress.rating_of(records, drill, place)
        self.best = progress.best_score(records, drill, place)
        self.asked: AskedQuestion | None = None
        self.results: list[bool] = []
        self.score, self.over = 0, False
        self._done: set[str] = set()
        self._numbers, self._spent_s = 0, 0.0
        self._running_since: datetime | None = None

    @property
    def asking(self) -> AskedQuestion | None:
        return self.asked if self.asked and self.asked.right is None and not self.over else None

    @property
    def seconds_left(self) -> float | None:
        """The clock starts with the first question, and rests while an answer is explained."""
        running_s = (
            (self._profile_store.stopwatch() - self._running_since).total_seconds() if self._running_since else 0
        )
        return self.drill.seconds and max(self.drill.seconds - self._spent_s - max(running_s, 0), 0)

    @property
    def rival_s(self) -> float | None:
        return self.rating.rival_s + _TABLE_REACH_S * (self.place == "table") if self.drill.rival else None

    def ask(self, pack: Pack) -> None:
        """In place of any question that stands. If these cards allow none, there is none."""
        difficulty = self.rating.difficulty(self._dice, progress.due(self._answers), self._done)
        any_topic = replace(difficulty, due=(), done=self._done if self.drill.hunt else frozenset())
        question = self.drill.ask(pack.stock, difficulty) or self.drill.ask(pack.stock, any_topic)
        before, now, self._numbers = self.asking, self._profile_store.stopwatch(), self._numbers + 1
        still_there = question and before and self.drill.rival and question.accepted & before.question.accepted
        self.asked = question and AskedQuestion(
            self._numbers, question, pack, before.since if before and still_there else now
        )
        self._running_since = self._running_since or (now if question else None)

    def keep_time(self) -> None:
        if self.seconds_left == 0 and not self.over:
            self._finish()
        elif (asked := self.asking) and self.rival_s and self._seconds_since(asked) >= self.rival_s:
            self._judge(asked, right=False, too_slow=True)
        elif asked and asked.picked_at and self.drill.hunt and self.place == "table":
            asked.picked = asked.picked if self._profile_store.stopwatch() - asked.picked_at < _ONE_SLAP else []

    def pick(self, option_id: str, *, again_unpicks: bool = True) -> None:
        if (asked := self.asking) is None or (option := asked.question.option(option_id)) is None:
            raise Illegal("That is not one of this question's answers.")
        if option in asked.picked:
            asked.picked = [each for each in asked.picked if each != option or not again_unpicks]
        elif len(picked := [*asked.picked, option]) < asked.question.picks:
            asked.picked, asked.picked_at = picked, self._profile_store.stopwatch()
        else:
            self._judge(asked, picked, right=tuple(each.id for each in picked) in asked.question.accepted)

    @property
    def can_lay(self) -> bool:
        """Not at the first question, when the cards may still be being laid out."""
        return bool(self.place == "table" and self.results and self.asked and self.asked.question.laid is not None)

    def lay(self, card: Fact) -> None:
        """A card that was not on the table is laid as the answer."""
        if (asked := self.asking) and self.can_lay:
            self._judge(asked, [Option(card.id, card)], right=card.design in (asked.question.laid or ()))

    def hint(self) -> None:
        if asked := self.asking:
            asked.hints = min(asked.hints + 1, STEPS)

    def go_on(self) -> None:
        """From an answer that has been explained."""
        if self.asked and self.asked.right is not None and not self.over:
            if self.drill.rival:
                ended = SETS_TO_WIN in (self.results.count(True), self.results.count(False))
            else:
                ended = not self.drill.seconds and len(self.results) >= QUESTIONS
            if ended:
                self._finish()
            self.asked, self._running_since = None, self._profile_store.stopwatch()

    def _seconds_since(self, asked: AskedQuestion) -> float:
        return max((self._profile_store.stopwatch() - asked.since).total_seconds(), 0)

    def _judge(
        self, asked: AskedQuestion, picked: Sequence[Option] = (), *, right: bool, too_slow: bool = False
    ) -> None:
        question, rating, now = (
            asked.question,
            self.rating.after(right=right, hints=asked.hints),
            self._profile_store.now(),
        )
        answer = [option for option in map(question.option, question.answer) if option]
        record = AnswerRecord(
            time=now,
            drill=self.drill.name,
            place=self.place,
            right=right,
            hints=asked.hints,
            ms=None if too_slow else min(round(self._seconds_since(asked) * 1000), 10**9),
            topic=question.topic,
            mixed_up=None if right or too_slow else _mixed_up(question, answer, picked),
            level=rating.level,
            misses=rating.misses,
        )
        lesson = None if right else question.teach(picked or answer)
        self._note(record)
        asked.picked, asked.right, asked.too_slow, asked.lesson = list(picked), right, too_slow, lesson
        # In a minute, a harder table gives fewer pairs, so each counts for more.
        self.score += right * (1 + int(2.99 * self.rating.level) if self.drill.seconds else 1)
        self._spent_s, self._running_since = (self.drill.seconds or 0) - (self.seconds_left or 0), None
        self.rating, self.results, self._answers = rating, [*self.results, right], [*self._answers, record]
        if right or too_slow:
            found = {card.design for card in cards_of(picked or answer)}
            self._done |= found if self.drill.hunt else {question.topic}

    def _finish(self) -> None:
        self._note(
            RoundRecord(time=self._profile_store.now(), drill=self.drill.name, place=self.place, score=self.score)
        )
        self.over = True

    def _note(self, record: ProfileRecord) -> None:
        self._profile_store.note(self._child_id, record)


def _mixed_up(question: Question, answer: Sequence[Option], picked: Sequence[Option]) -> tuple[str, str] | None:
    """Only designs that can be shown again: a face on a table that has no name is not kept."""
    if question.cue == "pair":
        two = cards_of(picked)
    elif not cards_of(picked):
        two = question.cards if question.cue == "compare" else []
    else:
        two = cards_of(next((a, b) for a, b in zip(answer, picked, strict=True) if a != b))
    designs = [card.design for card in two if not card.design.startswith(UNNAMED)]
    return (designs[0], designs[1]) if len(set(designs)) == 2 else None
