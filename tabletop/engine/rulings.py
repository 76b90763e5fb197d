"""A call or a question, and how it reads once the journal has gone on."""

import secrets
from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from referee.core.calls import Call, Choice, Question, Verdict
from referee.core.messages import Message, verbatim
from tabletop.storage.entries import MoveData, move_as_data
from tabletop.storage.position import Played

DECIDED = Message("You decided it.")


class StoredChoice(Struct, frozen=True):
    """A `Choice` with its move as JSON."""

    label: Message
    move: MoveData | None
    parted: tuple[int, ...]


class RulingWords(Struct, frozen=True):
    """What is said of a call or a question."""

    headline: Message
    reason: Message
    verdict: Verdict | None = None
    player: str | None = None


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
    earlier: tuple[int, ...] = ()
    """The `first` of each move that it had before, which Undo may bring back."""
    after: int = 0
    """The last entry before it."""
    called: RulingWords | None = None
    """What the camera said of a call. The fields of the same names say how it stands now."""
    move: MoveData | None = None
    """The one that bears its verdict out."""
    asks: bool = False
    """Whether the camera left it to the players."""
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @classmethod
    def of_question(cls, question: Question, time_s: float) -> "OpenRuling":
        return cls(question.text, verbatim(""), _stored(question.choices), question.topic, float(time_s))

    @classmethod
    def of_call(cls, call: Call, entry: int | None, after: int, *, asks: bool) -> "OpenRuling":
        move = call.moves[-1] if call.moves else call.choices[0].move if call.verdict == Verdict.MISTAKE else None
        return cls(
            call.headline,
            call.reason,
            _stored(call.choices),
            call.topic,
            float(call.time_s),
            is_call=True,
            verdict=call.verdict,
            player=call.player,
            landings=len(call.contacts),
            waiting=asks,
            entry=entry,
            first=entry,
            after=after,
            called=RulingWords(call.headline, call.reason, call.verdict, call.player),
            move=move_as_data(move) if move else None,
            asks=asks,
        )

    @property
    def words(self) -> RulingWords:
        return RulingWords(self.headline, self.reason, self.verdict, self.player)

    @property
    def is_taken_back(self) -> bool:
        """Whether the camera has struck out its own call, of which the journal then has nothing to say."""
        return self.is_call and not self.waiting and self.entry is None and self.reason != DECIDED

    def standing_as(self, played: Played) -> "OpenRuling":
        """Return it settled by a move that stands, in the journal's own words."""
        earlier = {*self.earlier, self.first or played.first} - {played.first}
        # A correction of an earlier move may have restated the camera's own, which keeps its number.
        own = not self.asks and self.first and played.number == min((self.first, *self.earlier))
        ruling = self._saying(played.ruling.event, played.ruling.reason, upheld=bool(own) or played.move == self.move)
        return replace(ruling, waiting=False, entry=played.number, first=played.first, earlier=tuple(sorted(earlier)))

    def struck_out(self, choice: Message | None = None, reason: Message = DECIDED) -> "OpenRuling":
        """Return it settled with no move, by that choice or from elsewhere."""
        headline = Message("{choice}.", choice=choice) if choice else Message("No claim.")
        return replace(self._saying(headline, reason, upheld=False), waiting=False, entry=None)

    def undone(self) -> "OpenRuling":
        """Return it as Undo leaves it. One that the players had answered is open again."""
        if self.asks and self.called:
            return replace(
                self._saying(self.called.headline, self.called.reason, upheld=True), waiting=True, entry=None
            )
        return self.struck_out()

    def _saying(self, headline: Message, reason: Message, *, upheld: bool) -> "OpenRuling":
        if not (called := self.called):
            return self
        kept = upheld or called.verdict in (None, Verdict.TOO_CLOSE)
        verdict = called.verdict if kept else Verdict.OVERRULED
        return replace(self, headline=headline, reason=reason, verdict=verdict, player=called.player if kept else None)


def _stored(choices: Sequence[Choice]) -> tuple[StoredChoice, ...]:
    return tuple(
        StoredChoice(each.label, move_as_data(each.move) if each.move else None, each.parted) for each in choices
    )
