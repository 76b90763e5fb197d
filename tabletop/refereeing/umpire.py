"""Referees one source: joins what the lookout sees to a game's watch, the docket and the replays."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from referee.bias import corrected
from referee.calls import Call, ColourWatch, Findings, Question, SlapWatch, Watch
from referee.game import Game, Illegal, Ruling
from referee.hands import Sight
from referee.registry import RULEBOOKS, SLAPS
from referee.seats import Seat
from tabletop.refereeing.desk import Desk
from tabletop.refereeing.docket import Case, Docket, is_dispute
from tabletop.refereeing.seating import Seating
from tabletop.replays.archive import ReplayError
from tabletop.replays.bursts import Bursts
from tabletop.replays.cutting import cut
from vision.arms.follower import Glance
from vision.faces import Face
from vision.frame import Frame
from vision.lookout import Lookout

_BEFORE_S = 0.7  # of a replay, before the first landing


@dataclass(frozen=True)
class Match:
    """A group of identical faces appeared or grew."""

    time_s: float
    cards: tuple[int, ...]


@dataclass(frozen=True)
class Booked:
    """A move that a `ColourWatch` made."""

    kind: str
    ruling: Ruling


Event = Match | Call | Question | Booked


@dataclass(eq=False)
class Sitting:
    """What lasts for one game, or for a spell with none."""

    game_id: str | None
    watch: Watch
    docket: Docket
    seating: Seating | None = None
    """For a `SlapWatch`."""
    since_s: dict[tuple[str, int], float] = field(default_factory=dict)
    """When each design could first be claimed, by its name and number of copies."""
    claimable: Sequence[tuple[tuple[int, ...], float]] = ()
    """Each group, and for how long it has been there."""

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.seating.seats if self.seating else ()


class Umpire:
    """`follow` and `read` may each have a thread, as in `Lookout`. Any thread may call the rest."""

    def __init__(self, lookout: Lookout, desk: Desk, tell: Callable[[Event], None] = lambda event: None) -> None:
        self.lookout, self.desk, self.shelf, self._tell = lookout, desk, desk.shelf, tell
        self._lock, self._bursts = threading.RLock(), Bursts()
        self._sitting = Sitting(None, SLAPS(), Docket(None))
        self._most_copies: dict[str, int] = {}

    def sitting(self) -> tuple[Sitting, Game | None]:
        """A game that the camera cannot referee counts as none."""
        with self._lock:
            game_id, game = (not self.desk.just_slaps and self.desk.keeper.playing()) or (None, None)
            watch = game and RULEBOOKS[game.setup.game].watch
            if not (game and watch):
                game_id, game = None, None
            if game_id != self._sitting.game_id:
                docket, seating = self.desk.papers(game_id, game.players) if game_id and game else (Docket(None), None)
                watching = self.desk.watch(watch or SLAPS, game_id)
                self._sitting = Sitting(game_id, watching, docket, seating if isinstance(watching, SlapWatch) else None)
            for case in self._sitting.docket.catch_up():
                self._retitle(case)
            return self._sitting, game

    @property
    def measuring(self) -> bool:
        return isinstance(self.sitting()[0].watch, ColourWatch)

    def follow(self, frame: Frame) -> Glance:
        glance = self.lookout.follow(frame)
        if self.measuring:
            return glance
        self._rule(last=False)
        with self._lock:
            if (seating := self.sitting()[0].seating) and seating.calling:
                seating.notice(frame.time_s, self.lookout.touches(frame.time_s - 2, frame.time_s))
            if span := self._bursts.note(glance):
                self._shelve_burst(*span)
        return glance

    def read(self, frame: Frame, earlier: Frame | None = None, glance: Glance | None = None) -> None:
        if self.measuring:
            self._look_at_colours(self.lookout.measure(frame, glance).sight)
        else:
            self._look(self.lookout.read(frame, earlier, glance).sight)

    def finish(self, frame: Frame) -> None:
        """The source has ended on this frame."""
        if self.measuring:
            self.read(frame)
        else:
            self._rule(last=True)
            self._look(self.lookout.read_last(frame).sight)

    @contextmanager
    def paused(self) -> Iterator[tuple[Sitting, Game | None]]:
        """For changing what a watch knows."""
        with self._lock:
            yield self.sitting()

    @contextmanager
    def seating(self) -> Iterator[Seating]:
        """For changing the seats. Raises `Illegal` when there are none."""
        with self.paused() as (sitting, _):
            if sitting.seating is None:
                raise Illegal("Seats belong to a game that the camera can referee. Start one on the Play page.")
            yield sitting.seating

    def answer(self, case_id: str, choice: int) -> None:
        """See `Docket.answer`."""
        with self._lock:
            self._retitle(self.sitting()[0].docket.answer(case_id, choice))

    def last_scramble(self) -> str | None:
        """The id of its replay, cut now if it is still going on."""
        with self._lock:
            if span := self._bursts.interrupt(self.lookout.tape.latest_s):
                self._shelve_burst(*span)
            return self.shelf.last_scramble

    def _retitle(self, case: Case) -> None:
        with suppress(ReplayError):  # it has none, or has one no longer
            replay = (self.shelf.find(case.id) or self.desk.archive.open(case.id)).titled(case.headline, case.reason)
            self.shelf.revise(replay)
            if self._sitting.game_id:
                self.desk.archive.keep(self._sitting.game_id, replay)

    def _rule(self, *, last: bool) -> None:
        if (found := self.lookout.huddle(last=last)) is None:
            return
        with self._lock:
            sitting, game = self.sitting()
            if not isinstance(sitting.watch, SlapWatch) or (sitting.seating and not sitting.seating.ready):
                return
            case = sitting.docket.latest
            if call := sitting.watch.rule(found[0], None if game and game.outcome else game, sitting.seats):
                self._enter(sitting, game, call, found[1])
            elif case and case.call and (call := sitting.watch.amend(case.call, found[0], sitting.seats)):
                self._record(sitting, case, call, found[1], keep=True)

    def _look(self, sight: Sight) -> None:
        with self._lock:
            self._tell_matches(sight)
            sitting, game = self.sitting()
            if not isinstance(sitting.watch, SlapWatch):
                return
            if seating := sitting.seating:
                seating.look(sight, dealing=not seating.ready or not (game and any(game.scores.values())))
            groups = sitting.watch.claimable(sight, game, sitting.seats)
            keys = [(sight.designs[group[0]], len(group)) for group in groups]
            sitting.since_s = {key: sitting.since_s.get(key, sight.time_s) for key in keys}
            sitting.claimable = [
                (group, sight.time_s - sitting.since_s[key]) for group, key in zip(groups, keys, strict=True)
            ]
            if seating and not seating.ready:
                return
            findings = sitting.watch.look(sight, game, sitting.seats)
            sitting.docket.play(findings.moves)
            for call in findings.calls:
                self._enter(sitting, game, call, self.lookout.cards.faces if self.lookout.cards else {})
            self._ask(sitting.docket, findings, sight.time_s)

    def _look_at_colours(self, sight: Sight) -> None:
        with self._lock:
            (sitting, game), settings = self.sitting(), self.desk.settings.current
            if not isinstance(sitting.watch, ColourWatch):
                return
            measures = {card: corrected(measure, settings.checks) for card, measure in sight.measures.items()}
            seats = settings.seats if settings.seated_game == sitting.game_id else ()
            findings = sitting.watch.look(replace(sight, measures=measures), game, seats)
            for move in findings.moves:
                if sitting.docket.play([move]) and (position := self.desk.keeper.position) and position.played:
                    self._tell(Booked(move.kind, position.played.ruling))
            self._ask(sitting.docket, findings, sight.time_s)

    def _ask(self, docket: Docket, findings: Findings, time_s: float) -> None:
        if findings.questions is not None:
            docket.ask(findings.questions, time_s)
            if self.desk.unattended_s is not None:
                for question in docket.accept(findings.questions, time_s - self.desk.unattended_s):
                    self._tell(question)

    def _tell_matches(self, sight: Sight) -> None:
        for group in sight.layout.groups:
            if len(group) > self._most_copies.get(design := sight.designs[group[0]], 0):
                self._most_copies[design] = len(group)
                self._tell(Match(sight.time_s, group))

    def _enter(self, sitting: Sitting, game: Game | None, call: Call, faces: Mapping[int, Face]) -> None:
        over = game is not None and game.outcome is not None
        case = (Docket(None) if over else sitting.docket).enter(call)
        self._tell(call)
        self._record(sitting, case, call, faces, keep=is_dispute(call) and not over)

    def _record(self, sitting: Sitting, case: Case, call: Call, faces: Mapping[int, Face], *, keep: bool) -> None:
        last_s = max(touch.landed_s for touch in call.touches)
        self._shelve(sitting, case, call, faces, (call.time_s - _BEFORE_S, last_s + _BEFORE_S), keep=keep)
        self._bursts.covered(last_s + _BEFORE_S)
        case.call = call  # last, since screens fetch the replay anew when they see this change

    def _shelve_burst(self, start_s: float, end_s: float) -> None:
        sitting, game = self.sitting()
        if not isinstance(sitting.watch, SlapWatch):
            return
        huddle = self.lookout.past_huddle(start_s, end_s)
        call = sitting.watch.recall(huddle, None if game and game.outcome else game, sitting.seats)
        faces = self.lookout.cards.faces if self.lookout.cards else {}
        self._shelve(sitting, sitting.docket.enter(call), call, faces, (start_s, end_s), keep=False)

    def _shelve(
        self,
        sitting: Sitting,
        case: Case,
        call: Call,
        faces: Mapping[int, Face],
        span_s: tuple[float, float],
        *,
        keep: bool,
    ) -> None:
        if stills := self.lookout.tape.between(*span_s):
            replay = cut(case.id, call, stills, tuple(self.lookout.glances), sitting.seats, faces)
            replay = replay.titled(case.headline, case.reason)
            self.shelf.add(replay)
            if keep and sitting.game_id:
                self.desk.archive.keep(sitting.game_id, replay)
