"""What `review` and `watch` yield. Programs rely on the fields, which are those of `--json`: add, but never change."""

from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from referee.core.calls import Verdict
from referee.core.messages import all_of
from tabletop.wording import counted

Span = tuple[float, float]
"""From when until when, in seconds."""
RACE = "race"
"""What a score counts where there is no game."""


@dataclass(frozen=True)
class Event:
    """Something that became known about the table. `str` gives it in words, which may change."""

    event: ClassVar[str]
    """Its name in JSON."""
    t: float
    """Seconds since the source began, to the millisecond."""

    def as_json(self) -> dict[str, Any]:
        """Return its line of `--json`, ready for `json.dumps`."""
        return {"event": self.event, **asdict(self)}


@dataclass(frozen=True)
class _ExplainedEvent(Event):
    """An event whose words are its `reason`."""

    reason: str

    def __str__(self) -> str:
        return self.reason


@dataclass(frozen=True)
class ReportEvent(Event):
    """What a report of a wrong ruling says of itself."""

    event = "report"
    ruling: str | None
    note: str

    def __str__(self) -> str:
        words = f"Reported: {_quoted(self.ruling) if self.ruling else 'nothing was ruled.'}"
        return f"{words} The note: {_quoted(self.note)}" if self.note else words


@dataclass(frozen=True)
class SlowedEvent(_ExplainedEvent):
    """The film is marked as slow motion. Times are as in life, so multiply by `factor` to find them in it."""

    event = "slowed"
    factor: float


@dataclass(frozen=True)
class MatchEvent(Event):
    """A group of identical faces appeared or grew."""

    event = "match"
    size: int
    cards: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.size} cards match."


@dataclass(frozen=True)
class ClaimHand:
    """A hand that landed on a card at `t`, give or take `error` seconds."""

    player: str
    t: float
    error: float


@dataclass(frozen=True)
class ClaimEvent(_ExplainedEvent):
    """The ruling on a scramble, whose first hand landed at `t`."""

    event = "claim"
    verdict: Verdict | None
    player: str | None
    """Who won or erred."""
    hands: tuple[tuple[ClaimHand, ...], ...]
    """For each card, from the lowest up."""
    slowed: bool = False
    """The film seems to be slow motion that does not say so. The hands' times are the film's, and give no true gap."""
    picture: str | None = None
    clip: str | None = None
    """The paths of its evidence, if that was asked for."""

    def __str__(self) -> str:
        leads = [
            f"{(rivals[0].t - hands[0].t) * 1000:.0f} ms"
            for hands in self.hands
            if (rivals := [hand for hand in hands if hand.player != hands[0].player])
        ]
        lead = f" Lead: {all_of(leads)}." if leads and not self.slowed else ""
        return self.reason + lead + (f" See {self.picture} and {self.clip}." if self.picture else "")


@dataclass(frozen=True)
class MoveEvent(_ExplainedEvent):
    """A move that the camera saw, in a game without slaps."""

    event = "move"
    kind: str
    move: dict[str, Any]
    """As the journal has it, and as `POST /api/game/move` takes it."""


@dataclass(frozen=True)
class CorrectionEvent(_ExplainedEvent):
    """The table was not as the game had it, and the game was put right."""

    event = "correction"
    answer: str
    move: dict[str, Any] | None
    """What was played for that."""

    def __str__(self) -> str:
        return f"{self.reason} (Answer taken: {self.answer}.)"


@dataclass(frozen=True)
class GapEvent(_ExplainedEvent):
    """Nothing could be seen from `t` on, and nothing that happened then is ruled on."""

    event = "gap"
    until: float


@dataclass(frozen=True)
class UnreadEvent(_ExplainedEvent):
    """The file is damaged: so many `frames` are lost, `of` so many."""

    event = "unread"
    frames: int
    of: int
    spans: tuple[Span, ...]


@dataclass(frozen=True)
class ResultEvent(Event):
    """The scores at the end, and what they leave out. It comes last."""

    event = "result"
    scores: dict[str, int]
    scored_in: str | None
    """What a score counts, in the singular."""
    winners: tuple[str, ...]
    """Empty unless the game is over."""
    unseen: tuple[Span, ...]
    unnamed: int
    """How many cards could not be named."""
    unanswered: tuple[str, ...]

    def __str__(self) -> str:
        unit = self.scored_in or "point"
        names = [f"{name} o'clock" if unit == RACE and name.isdigit() else name for name in self.scores]
        scores = ", ".join(
            f"{name} has {counted(score, unit)}" for name, score in zip(names, self.scores.values(), strict=True)
        )
        words = f"At the end, {scores or 'no score was kept'}."
        if unit == RACE and not scores:
            words = "I found no race. Film from above, in good light, from before the hands move until all have landed."
        if self.unseen:
            unseen_s = sum(end_s - start_s for start_s, end_s in self.unseen)
            words += f" That leaves out whatever happened in the {unseen_s:.1f} s that I could not see."
        if self.unnamed:
            words += f" That leaves out {counted(self.unnamed, 'card')} that I could not name."
            words += " Give your cards' deck with --deck."
        return words + "".join(f" Nobody could answer: {question}" for question in self.unanswered)


def _quoted(text: str) -> str:
    """Return a stranger's text in quotes, without anything that could steer the terminal."""
    return '"' + "".join(letter if letter.isprintable() else " " for letter in text) + '"'
