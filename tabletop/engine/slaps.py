"""The umpire's work in a game of slaps: twins, rulings on hands, and their replays. Its caller holds the lock."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from referee.core.calls import Call, Findings, SlapWatch
from referee.core.game import Game
from referee.observation.hands import Huddle, Sight
from tabletop.engine.active_game import Event, Match, Sitting
from tabletop.engine.bursts import Bursts
from tabletop.engine.desk import Desk
from tabletop.engine.ruling_log import Case, Docket, is_dispute
from tabletop.evidence.replays.cutting import cut
from vision.hands.tracker import Glance
from vision.matching.faces import Face
from vision.perception import Lookout

_BEFORE_S = 0.7  # of a replay, before the first landing
Faces = Mapping[int, Face]


class SlapJudge:
    def __init__(self, lookout: Lookout, desk: Desk, tell: Callable[[Event], None]) -> None:
        self._lookout, self._desk, self._tell, self._bursts = lookout, desk, tell, Bursts()
        self._most_copies: dict[str, int] = {}

    def rule(self, huddle: Huddle, faces: Faces, sitting: Sitting, game: Game | None) -> None:
        if not (isinstance(sitting.watch, SlapWatch) and sitting.ready):
            return
        case = sitting.docket.latest
        if call := sitting.watch.rule(huddle, None if game and game.outcome else game, sitting.seats):
            self._enter(sitting, game, call, faces)
        elif case and case.call and (call := sitting.watch.amend(case.call, huddle, sitting.seats)):
            self._record(sitting, case, call, faces, keep=True)

    def look(self, sight: Sight, sitting: Sitting, game: Game | None) -> Findings:
        """Its moves and calls are entered, and its questions are not."""
        self._tell_matches(sight)
        if not isinstance(sitting.watch, SlapWatch):
            return Findings()
        if seating := sitting.seating:
            seating.look(sight, dealing=not seating.ready or not (game and any(game.scores.values())))
        groups = sitting.watch.claimable(sight, game, sitting.seats)
        keys = [(sight.designs[group[0]], len(group)) for group in groups]
        sitting.since_s = {key: sitting.since_s.get(key, sight.time_s) for key in keys}
        sitting.claimable = [
            (group, sight.time_s - sitting.since_s[key]) for group, key in zip(groups, keys, strict=True)
        ]
        foreseen = sitting.docket.foreseen(game)
        findings = sitting.watch.look(sight, foreseen, sitting.seats) if sitting.ready else Findings()
        sitting.docket.book(findings.moves)
        for call in findings.calls:
            self._enter(sitting, game, call, self._faces)
        return findings

    def note(self, glance: Glance | None, sitting: Sitting, game: Game | None) -> None:
        """Shelves a burst of movement that has ended. With no `glance`, one that is going on ends now."""
        span = self._bursts.note(glance) if glance else self._bursts.interrupt(self._lookout.tape.latest_s)
        if span and isinstance(sitting.watch, SlapWatch):
            huddle = self._lookout.past_huddle(*span)
            call = sitting.watch.recall(huddle, None if game and game.outcome else game, sitting.seats)
            self._shelve(sitting, sitting.docket.enter(call), call, self._faces, span, keep=False)

    @property
    def _faces(self) -> Faces:
        return self._lookout.cards.faces if self._lookout.cards else {}

    def _tell_matches(self, sight: Sight) -> None:
        for group in sight.layout.groups:
            if len(group) > self._most_copies.get(design := sight.designs[group[0]], 0):
                self._most_copies[design] = len(group)
                self._tell(Match(sight.time_s, group))

    def _enter(self, sitting: Sitting, game: Game | None, call: Call, faces: Faces) -> None:
        over = game is not None and game.outcome is not None
        case = (Docket(None) if over else sitting.docket).enter(call)
        self._tell(call)
        self._record(sitting, case, call, faces, keep=is_dispute(call) and not over)

    def _record(self, sitting: Sitting, case: Case, call: Call, faces: Faces, *, keep: bool) -> None:
        last_s = max(touch.landed_s for touch in call.touches)
        self._shelve(sitting, case, call, faces, (call.time_s - _BEFORE_S, last_s + _BEFORE_S), keep=keep)
        self._bursts.covered(last_s + _BEFORE_S)
        case.call = call  # last, since screens fetch the replay anew when they see this change

    def _shelve(
        self, sitting: Sitting, case: Case, call: Call, faces: Faces, span_s: tuple[float, float], *, keep: bool
    ) -> None:
        if stills := self._lookout.tape.between(*span_s):
            outlines = tuple(self._desk.camera.current.outlines)
            replay = cut(case.id, call, stills, tuple(self._lookout.glances), sitting.seats, faces, outlines)
            replay = replace(replay.titled(case.headline, case.reason), game_id=sitting.game_id)
            self._desk.shelf.add(replay)
            if keep and sitting.game_id:
                self._desk.archive.keep(sitting.game_id, replay)
