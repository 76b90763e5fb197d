"""The umpire's work in a game of slaps: twins, rulings on hands, and their replays. Its caller holds the lock."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from referee.core.calls import Call, Findings, SlapWatch
from referee.core.game import Game
from referee.observation.hands import SlapEvent, TableState
from tabletop.engine.active_game import ActiveGame, Event, Match
from tabletop.engine.bursts import Bursts
from tabletop.engine.desk import Desk
from tabletop.engine.ruling_log import OpenRuling, RulingLog, is_dispute
from tabletop.evidence.replays.cutting import cut
from vision.hands.tracker import HandFrame
from vision.matching.faces import Face
from vision.perception import Perception

_BEFORE_S = 0.7  # of a replay, before the first landing
Faces = Mapping[int, Face]


class SlapJudge:
    def __init__(self, perception: Perception, desk: Desk, tell: Callable[[Event], None]) -> None:
        self._perception, self._desk, self._tell, self._bursts = perception, desk, tell, Bursts()
        self._most_copies: dict[str, int] = {}

    def rule(self, slap: SlapEvent, faces: Faces, sitting: ActiveGame, game: Game | None) -> None:
        if not (isinstance(sitting.observer, SlapWatch) and sitting.ready):
            return
        case = sitting.docket.latest
        if call := sitting.observer.rule(slap, None if game and game.outcome else game, sitting.seats):
            self._enter(sitting, game, call, faces)
        elif case and case.call and (call := sitting.observer.amend(case.call, slap, sitting.seats)):
            self._record(sitting, case, call, faces, keep=True)

    def look(self, table: TableState, sitting: ActiveGame, game: Game | None) -> Findings:
        """Its moves and calls are entered, and its questions are not."""
        self._tell_matches(table)
        if not isinstance(sitting.observer, SlapWatch):
            return Findings()
        if seating := sitting.seating:
            seating.look(table, dealing=not seating.ready or not (game and any(game.scores.values())))
        groups = sitting.observer.claimable(table, game, sitting.seats)
        keys = [(table.designs[group[0]], len(group)) for group in groups]
        sitting.since_s = {key: sitting.since_s.get(key, table.time_s) for key in keys}
        sitting.claimable = [
            (group, table.time_s - sitting.since_s[key]) for group, key in zip(groups, keys, strict=True)
        ]
        foreseen = sitting.docket.foreseen(game)
        findings = sitting.observer.look(table, foreseen, sitting.seats) if sitting.ready else Findings()
        sitting.docket.book(findings.moves)
        for call in findings.calls:
            self._enter(sitting, game, call, self._faces)
        return findings

    def note(self, hand_frame: HandFrame | None, sitting: ActiveGame, game: Game | None) -> None:
        """Shelves a burst of movement that has ended. With no `hand_frame`, one that is going on ends now."""
        span = (
            self._bursts.note(hand_frame)
            if hand_frame
            else self._bursts.interrupt(self._perception.frame_buffer.latest_s)
        )
        if span and isinstance(sitting.observer, SlapWatch):
            slap = self._perception.past_slap(*span)
            call = sitting.observer.recall(slap, None if game and game.outcome else game, sitting.seats)
            self._shelve(sitting, sitting.docket.enter(call), call, self._faces, span, keep=False)

    @property
    def _faces(self) -> Faces:
        return self._perception.cards.faces if self._perception.cards else {}

    def _tell_matches(self, table: TableState) -> None:
        for group in table.layout.groups:
            if len(group) > self._most_copies.get(design := table.designs[group[0]], 0):
                self._most_copies[design] = len(group)
                self._tell(Match(table.time_s, group))

    def _enter(self, sitting: ActiveGame, game: Game | None, call: Call, faces: Faces) -> None:
        over = game is not None and game.outcome is not None
        case = (RulingLog(None) if over else sitting.docket).enter(call)
        self._tell(call)
        self._record(sitting, case, call, faces, keep=is_dispute(call) and not over)

    def _record(self, sitting: ActiveGame, case: OpenRuling, call: Call, faces: Faces, *, keep: bool) -> None:
        last_s = max(contact.landed_s for contact in call.contacts)
        self._shelve(sitting, case, call, faces, (call.time_s - _BEFORE_S, last_s + _BEFORE_S), keep=keep)
        self._bursts.covered(last_s + _BEFORE_S)
        case.call = call  # last, since screens fetch the replay anew when they see this change

    def _shelve(
        self,
        sitting: ActiveGame,
        case: OpenRuling,
        call: Call,
        faces: Faces,
        span_s: tuple[float, float],
        *,
        keep: bool,
    ) -> None:
        if stills := self._perception.frame_buffer.between(*span_s):
            outlines = tuple(self._desk.camera.current.outlines)
            replay = cut(case.id, call, stills, tuple(self._perception.hand_frames), sitting.seats, faces, outlines)
            replay = replace(replay.titled(case.headline, case.reason), game_id=sitting.game_id)
            self._desk.shelf.add(replay)
            if keep and sitting.game_id:
                self._desk.archive.keep(sitting.game_id, replay)
