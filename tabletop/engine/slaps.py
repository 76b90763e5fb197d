"""Where a slap is ruled on: it is put to the game's observer, entered in the ruling log, and given a replay."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from referee.core.calls import Call
from referee.core.game import Game
from referee.observation.layout import Layout
from referee.observation.table import SlapEvent, TableState
from referee.slaps import latecomers
from tabletop.engine.active_game import ActiveGame
from tabletop.engine.bursts import BurstDetector
from tabletop.engine.camera_view import CameraView
from tabletop.engine.ruling_log import RulingLog
from tabletop.engine.rulings import OpenRuling
from tabletop.evidence.replays.cache import ReplayCache
from tabletop.evidence.replays.cutting import cut, span_of
from vision.matching.faces import Face
from vision.tracking.evidence import Evidence

_Faces = Mapping[int, Face]


class SlapReferee:
    """Rules on one source's slaps. `referee/slaps/` decides who was first, and the game's observer what that wins."""

    def __init__(self, evidence: Evidence, replays: ReplayCache, on_event: Callable[[Call], None]) -> None:
        self._evidence = evidence
        self._replays = replays
        self._on_event = on_event
        self._bursts = BurstDetector()
        self._calls: dict[str, Call] = {}
        """The last, by its ruling's id."""

    def rule_on(self, slap: SlapEvent, active: ActiveGame, game: Game | None) -> None:
        """Enter the call that it makes, or else add its hands to the last call if they came late for that."""
        faces = dict(self._evidence.slapped_faces.copy()).get(slap.table.time_s, {})
        last = active.rulings.latest
        if call := active.observer.rule_on(slap, _unless_over(game), active.seats):
            self.enter(call, active, game, faces)
        elif last and last.id in self._calls and (call := latecomers.joined(self._calls[last.id], slap, active.seats)):
            self._cut_scramble(active.rulings.amend(last, landings=len(call.contacts)), call, active, faces, keep=True)

    def enter(self, call: Call, active: ActiveGame, game: Game | None, faces: _Faces) -> None:
        """Play a call's moves, unless the game is over, and cut its replay."""
        over = game is not _unless_over(game)
        ruling = (RulingLog(None) if over else active.rulings).enter(call)
        self._on_event(call)
        self._cut_scramble(ruling, call, active, faces, keep=call.is_dispute and not over)

    def update_bursts(self, view: CameraView, active: ActiveGame, game: Game | None, *, now: bool = False) -> None:
        """Cut a replay of a burst of movement that has ended, or with `now` of one that is going on."""
        hands = view.hands
        span_s = self._bursts.interrupt(self._evidence.frames.latest_s) if now else self._bursts.update(hands)
        if not span_s:
            return
        table = view.table or TableState(span_s[1], Layout(0, 0))
        contacts = tuple(each.holding(table.cards) for each in hands.contacts_between(*span_s))
        if call := active.observer.describe(
            SlapEvent(table, contacts, hands.frame_s), _unless_over(game), active.seats
        ):
            self._cut(active.rulings.enter(call), call, active, self._evidence.faces, span_s, keep=False)

    def _cut_scramble(self, ruling: OpenRuling, call: Call, active: ActiveGame, faces: _Faces, *, keep: bool) -> None:
        self._calls = {ruling.id: call}
        start_s, end_s = span_of(call)
        self._cut(ruling, call, active, faces, (start_s, end_s), keep=keep)
        self._bursts.covered(end_s)

    def _cut(
        self,
        ruling: OpenRuling,
        call: Call,
        active: ActiveGame,
        faces: _Faces,
        span_s: tuple[float, float],
        *,
        keep: bool,
    ) -> None:
        if frames := self._evidence.frames.between(*span_s):
            replay = cut(ruling.id, call, frames, tuple(self._evidence.hand_frames), active.seats, faces)
            self._replays.add(replace(replay, game_id=active.game_id), keep=keep)


def _unless_over(game: Game | None) -> Game | None:
    return None if game and game.outcome else game
