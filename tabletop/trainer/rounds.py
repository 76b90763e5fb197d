"""One child's round of one drill. It is the same on a screen and at the table; only the cards come from elsewhere."""

import secrets
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random
from typing import Self

from referee.core.game import Illegal
from referee.core.messages import Message, any_of
from referee.drills.drill import Difficulty, Drill, DrillCard, DrillQuestion, Faces, Lesson
from referee.drills.hints import HINT_STEPS, next_step
from referee.drills.rating import Rating
from referee.games.registry import DRILLS
from referee.observation.layout import Card
from tabletop.trainer import progress
from tabletop.trainer.packs import UNNAMED, Pack
from tabletop.trainer.profile_store import ProfileStore
from tabletop.trainer.profiles import MOST_COUNT, AnswerRecord, DrillPlace, RoundRecord

QUESTIONS = 8
_SETS_TO_WIN = 5
_BONUS_POINTS = 2.99  # for a pair at the top level, rounded down; more rewards a hard table over a quick child
_ONE_SLAP_S = 2.5  # a lone hand on a card for longer was only flipping or leaning
_TABLE_REACH_S = 1.5  # a hand needs longer than a tap, and the camera a moment to see it rest


@dataclass(frozen=True)
class AskedQuestion:
    """A question that was put to the child, and what has come of it."""

    number: int
    question: DrillQuestion
    pack: Pack
    since: datetime
    picked: tuple[DrillCard, ...] = ()
    touched_at: datetime | None = None
    """When the camera saw a hand pick the last of those. None after a tap, which stands until it is taken back."""
    hints: int = 0
    right: bool | None = None
    """None until it is answered."""
    lesson: Lesson | None = None

    @property
    def too_slow(self) -> bool:
        return self.right is False and not self.picked

    @property
    def given_away(self) -> bool:
        """Whether a hint has shown the answer."""
        return self.hints >= HINT_STEPS


@dataclass(frozen=True)
class Round:
    """A round at one moment. Each command returns the next, once any answer is on the disk, or raises `StoreError`."""

    id: str
    profiles: ProfileStore
    child_id: str
    game: str
    drill: Drill
    place: DrillPlace
    rng: Random
    answers: tuple[AnswerRecord, ...]
    """All that the child has given to this drill."""
    rating: Rating
    best: int | None
    asked: AskedQuestion | None = None
    results: tuple[bool, ...] = ()
    """Whether each answer earned a star."""
    score: int = 0
    over: bool = False
    trouble: Message | None = None
    """Why the camera cannot be used."""
    advice: Message | None = None
    """On cards that the camera is unsure of."""
    still: bool = False
    """Whether the table is a photo, or the end of a film, so that no hand or card will come."""
    stumped: bool = False
    """Whether the cards that were last tried allow no question."""
    pairs: int | None = None
    """How many a hunt on a still table can ask for in all."""
    found: tuple[Card, ...] = ()
    """The twins that are out of a hunt, and still lie on the table."""
    done: frozenset[str] = frozenset()
    """See `Difficulty.done`."""
    times_asked: int = 0
    spent_s: float = 0
    running_since: datetime | None = None

    @classmethod
    def start(cls, profiles: ProfileStore, child_id: str, drill: str, place: DrillPlace, rng: Random) -> Self:
        if drill not in DRILLS:
            raise Illegal(Message('There is no drill "{drill}". Choose {drills}.', drill=drill, drills=any_of(DRILLS)))
        _, records = profiles.profile(child_id)
        answers = tuple(progress.answers_to(records, drill))
        rating = progress.rating_of(records, drill, place)
        best = progress.best_score(records, drill, place)
        return cls(secrets.token_hex(8), profiles, child_id, *DRILLS[drill], place, rng, answers, rating, best)

    @property
    def asking(self) -> AskedQuestion | None:
        """The question that waits for an answer."""
        return self.asked if self.asked and self.asked.right is None and not self.over else None

    @property
    def length(self) -> int | None:
        """How many questions end it, or in a race how many sets win."""
        if self.drill.rival:
            return min(self.pairs or _SETS_TO_WIN, _SETS_TO_WIN)
        return None if self.drill.seconds else QUESTIONS

    @property
    def seconds_left(self) -> float | None:
        """The clock starts with the first question, and rests while an answer is explained."""
        return self.drill.seconds and max(
            self.drill.seconds - self.spent_s - self._seconds_since(self.running_since), 0
        )

    @property
    def rival_s(self) -> float | None:
        return self.rating.rival_s + _TABLE_REACH_S * (self.place == "table") if self.drill.rival else None

    @property
    def can_lay(self) -> bool:
        """Whether a card that is laid is an answer. Not at the first question, which may come during the dealing."""
        is_live = self.place == "table" and not self.still
        return bool(is_live and self.results and self.asked and self.asked.question.laid is not None)

    def ask(self, pack: Pack) -> Self:
        """Put a question in place of any that stands. If these cards allow none, there is none."""
        difficulty = Difficulty(self.rating.next_level(self.rng), self.rng, progress.due(self.answers), self.done)
        any_topic = Difficulty(difficulty.level, self.rng, done=self.done if self.drill.is_hunt else set())
        number = self.times_asked + 1
        if not (question := self.drill.ask(pack.pool, difficulty) or self.drill.ask(pack.pool, any_topic)):
            return replace(self, asked=None, times_asked=number, stumped=True)
        now = self.profiles.stopwatch()
        asked = self._carried_over(AskedQuestion(number, question, pack, now))
        left = set(pack.pool.designs(2)) - self.done
        return replace(
            self,
            asked=asked,
            times_asked=number,
            stumped=False,
            pairs=len(self.results) + len(left) if self.still and self.drill.is_hunt else None,
            running_since=self.running_since or now,
        )

    def keep_time(self) -> Self:
        """End the minute, let the robot call, or forget half a slap, if that is due."""
        if self.seconds_left == 0 and not self.over:
            return self._finish()
        if (asked := self.asking) and self.rival_s and self._seconds_since(asked.since) >= self.rival_s:
            return self._judge(asked, (), right=False)
        if asked and self.drill.is_hunt and self._seconds_since(asked.touched_at) >= _ONE_SLAP_S:
            return replace(self, asked=replace(asked, picked=(), touched_at=None))
        return self

    def pick(self, option_id: str, *, by_hand: bool = False) -> Self:
        """Pick an option, or take back one that was picked. The last of an answer is judged."""
        if not (asked := self.asking):
            return self
        if not (option := asked.question.option_by_id.get(option_id)):
            raise Illegal(Message("That is not one of this question's answers."))
        if option in asked.picked:
            return replace(self, asked=replace(asked, picked=tuple(each for each in asked.picked if each != option)))
        picked = (*asked.picked, option)
        if len(picked) < len(asked.question.answer):
            touched_at = self.profiles.stopwatch() if by_hand else None
            return replace(self, asked=replace(asked, picked=picked, touched_at=touched_at))
        return self._judge(asked, picked, right=tuple(each.id for each in picked) in asked.question.accepted)

    def lay(self, card: DrillCard) -> Self:
        """Judge a card that was not on the table, if laying one is an answer."""
        if (asked := self.asking) and self.can_lay:
            return self._judge(asked, (card,), right=card.design in (asked.question.laid or ()))
        return self

    def hint(self) -> Self:
        if (asked := self.asking) and not asked.given_away:
            return replace(self, asked=replace(asked, hints=next_step(asked.question, asked.hints)))
        return self

    def go_on(self) -> Self:
        """Leave an answer that has been explained."""
        if self.over or self.asking or not self.asked:
            return self
        reached = max(map(self.results.count, (True, False))) if self.drill.rival else len(self.results)
        moved_on = replace(self, asked=None, running_since=self.profiles.stopwatch())
        return moved_on._finish() if reached == self.length or len(self.results) == self.pairs else moved_on

    def _carried_over(self, new: AskedQuestion) -> AskedQuestion:
        """Return the question with the hints and taps of the one that it replaces, if they have an answer in common."""
        old = self.asking
        if not (old and old.question.accepted & new.question.accepted):
            return new
        options = new.question.option_by_id
        tapped = () if old.touched_at else tuple(options[each.id] for each in old.picked if each.id in options)
        since = old.since if self.drill.rival else new.since  # the robot has been looking at the same twins
        return replace(new, since=since, picked=tapped, hints=old.hints)

    def _seconds_since(self, moment: datetime | None) -> float:
        return max((self.profiles.stopwatch() - moment).total_seconds(), 0) if moment else 0

    def _judge(self, asked: AskedQuestion, picked: tuple[DrillCard, ...], *, right: bool) -> Self:
        """Store and count an answer. With nothing picked, the robot was quicker."""
        question = asked.question
        answer = [question.option_by_id[each] for each in question.answer]
        lesson = None if right else question.teach(*(picked or answer))
        rating = self.rating.after(right=right, hints=asked.hints)
        earned = right and not asked.given_away
        record = AnswerRecord(
            self.profiles.now(),
            self.drill.name,
            self.place,
            right=earned,
            hints=asked.hints,
            ms=min(round(self._seconds_since(asked.since) * 1000), MOST_COUNT) if picked else None,
            topic=question.topic,
            mixed_up=self._mixed_up(answer, picked, lesson) if lesson and picked else None,
            level=rating.level,
            misses=rating.misses,
        )
        self.profiles.append(self.child_id, record)
        if self.drill.is_hunt:  # twins that were shown after a miss are out of play too
            done = {card.design for card in (picked if right else answer)}
        else:
            done = {question.topic} if right else set()
        # In a minute, a harder table gives fewer pairs, so each counts for more.
        points = 1 + int(_BONUS_POINTS * self.rating.level) if self.drill.seconds else 1
        return replace(
            self,
            asked=replace(asked, picked=picked, right=right, lesson=lesson),
            answers=(*self.answers, record),
            rating=rating,
            results=(*self.results, earned),
            score=self.score + earned * points,
            done=self.done | done,
            spent_s=self.spent_s + self._seconds_since(self.running_since),
            running_since=None,
        )

    def _mixed_up(
        self, answer: list[DrillCard], picked: tuple[DrillCard, ...], lesson: Lesson
    ) -> tuple[str, str] | None:
        """Return the two designs that were confused, if they can be shown again. An unnamed face on a table cannot."""
        one, other = next(two for two in zip(answer, picked, strict=True) if two[0] != two[1])
        if isinstance(lesson, Faces) and (self.drill.is_hunt or one.sign):
            one = lesson.first
            other = lesson.second
        return None if one.design == other.design or one.design.startswith(UNNAMED) else (one.design, other.design)

    def _finish(self) -> Self:
        self.profiles.append(self.child_id, RoundRecord(self.profiles.now(), self.drill.name, self.place, self.score))
        return replace(self, over=True)
