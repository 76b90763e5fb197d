"""Referees one source: joins what the lookout sees to a game's watch and the docket."""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from referee.core.calls import Call, ColourWatch, Findings, NameWatch, Observer, SlapWatch
from referee.core.game import Game, Illegal
from referee.core.seats import Seat
from referee.games.registry import RULEBOOKS, SLAPS
from referee.observation.bias import corrected
from referee.observation.gaps import Gap
from referee.observation.hands import TableState
from tabletop.engine.active_game import ActiveGame, Booked, Event
from tabletop.engine.desk import Desk
from tabletop.engine.ruling_log import OpenRuling, RulingLog
from tabletop.engine.seating import Seating
from tabletop.engine.slaps import SlapJudge
from tabletop.engine.view_notices import Bearings
from tabletop.evidence.replays.store import ReplayError
from tabletop.evidence.reports.clips import RulingClip
from vision.core.frame import Frame
from vision.hands.tracker import HandFrame
from vision.perception import Perception
from vision.tracking.named_cards import NamedCardTracker

_TAPED_EVERY_S = 0.06  # in a game without slaps, where the tape serves only reports
_BEFORE_A_SLAP_S = 3.0  # of a report, in which the cards can be read
_GAP_TOLD_S = 20.0  # for which the screens tell of a gap


class CameraReferee:
    """`record`, `follow` and `read` may each have a thread, as in `Perception`. Any thread may call the rest."""

    def __init__(
        self,
        perception: Perception,
        desk: Desk,
        tell: Callable[[Event], None] = lambda event: None,
        *,
        live: bool = True,
    ) -> None:
        """One that is `live` may come to a game that has gone on unseen, as when a lost camera is found again."""
        self.perception, self.desk, self._tell = perception, desk, tell
        self._lock, self._slaps = threading.RLock(), SlapJudge(perception, desk, self._announce)
        self.bearings = Bearings(desk)
        self._sitting = ActiveGame(None, SLAPS(), RulingLog(None))
        self._last_named: tuple[str | None, NameWatch] | None = None
        self._first_game_id = playing[0] if (playing := desk.scorekeeper.playing()) else None
        if live and desk.scorekeeper.length:
            perception.gap_detector.add(Gap(-math.inf, 0))

    def sitting(self) -> tuple[ActiveGame, Game | None]:
        with self._lock:
            game_id, game = (not self.desk.just_slaps and self.desk.scorekeeper.playing()) or (None, None)
            if game_id != self._sitting.game_id:
                docket, seating = (
                    self.desk.papers(game_id, game.players) if game_id and game else (RulingLog(None), None)
                )
                watching = self.desk.observer(RULEBOOKS[game.setup.game].observer if game else SLAPS, game_id)
                self._hand_over(watching, game_id)
                if game_id != self._first_game_id:  # earlier gaps are nothing to this game
                    self.perception.gap_detector.gaps = ()
                self._sitting = ActiveGame(game_id, watching, docket, seating if watching.seated else None)
            for case in self._sitting.docket.catch_up():
                self._retitle(case)
            return self._sitting, game

    @property
    def settles_slaps(self) -> bool:
        """The other games and the drills have no replays, and can be followed in a still picture."""
        sitting, game = self.sitting()
        return isinstance(sitting.observer, SlapWatch) and not self._drilled(game)

    @property
    def notice(self) -> str | None:
        """What the players should know of the camera's view."""
        detector = self.perception.gap_detector
        if self.perception.blind and Gap(detector.seen_s, self.perception.frame_buffer.latest_s).may_hide_a_turn:
            return "I cannot see the table. Is the light off, or the lens covered?"
        lately = (gap for gap in detector.gaps if gap.end_s > max(detector.seen_s - _GAP_TOLD_S, 0))
        if any(gap.may_hide_a_turn for gap in lately):
            return self.bearings.notice or "I could not see for a while, and have read the table afresh."
        return self.bearings.notice

    def _drilled(self, game: Game | None) -> str | None:
        """The game whose cards a child trains with. A game that is played comes first."""
        return None if game and not game.outcome else self.desk.loan.game

    def record(self, frame: Frame) -> None:
        """Without the lock, since capture never waits."""
        if (
            isinstance(self._sitting.observer, SlapWatch)
            or frame.time_s - self.perception.frame_buffer.latest_s > _TAPED_EVERY_S
        ):
            self.perception.frame_buffer.record(frame)

    def follow(self, frame: Frame) -> HandFrame:
        known = self.perception.gap_detector.gaps
        hand_frame = self.perception.follow(frame)
        for gap in set(self.perception.gap_detector.gaps) - set(known):
            self._tell(gap)
        if slaps := self.settles_slaps:
            self._rule(last=False)
        with self.paused() as (sitting, game):
            self._note_length(sitting, frame.time_s)
            if sitting.seating and sitting.seating.calling:
                sitting.seating.notice(frame.time_s, self.perception.contacts(frame.time_s - 2, frame.time_s))
            if slaps:
                self._slaps.note(hand_frame, sitting, game)
        return hand_frame

    def read(self, frame: Frame, earlier: Frame | None = None, hand_frame: HandFrame | None = None) -> None:
        bump = self.bearings.bump(frame, still=not (hand_frame and (hand_frame.hands or hand_frame.stirring)))
        with self.paused() as (sitting, game):
            self.bearings.keep(frame, bump)
            namings = sitting.namings
        if hand_frame.blind if hand_frame else self.perception.blind:
            return
        drilled = self._drilled(game)
        observer = RULEBOOKS[drilled].observer if drilled else type(sitting.observer)
        name = drilled or (game.setup.game if game else None)
        if issubclass(observer, ColourWatch):
            table, checks = self.perception.measure(frame, hand_frame).table, self.desk.settings.current.checks
            table = replace(table, measures={card: corrected(each, checks) for card, each in table.measures.items()})
        elif issubclass(observer, NameWatch) and name:
            table = self.perception.name(frame, earlier, hand_frame, self.desk.cupboard.namer(name)).table
        else:
            table = self.perception.read(frame, earlier, hand_frame).table
        if drilled:
            return
        if isinstance(sitting.observer, SlapWatch):
            self._look_for_slaps(table)
        else:
            self._book(table, sitting.observer, namings)

    def finish(self, frame: Frame) -> None:
        """The source has ended on this frame."""
        if self.settles_slaps:
            self._rule(last=True)
        if self.perception.blind:
            self._tell(Gap(self.perception.gap_detector.seen_s, frame.time_s))
        elif self.settles_slaps:
            self._look_for_slaps(self.perception.read_last(frame).table)
        else:
            self.read(frame)

    @contextmanager
    def paused(self) -> Iterator[tuple[ActiveGame, Game | None]]:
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
        """See `RulingLog.answer`."""
        with self.paused() as (sitting, _):
            self._retitle(case := sitting.docket.answer(case_id, choice))
            self.perception.part(case.choices[choice].parted)

    def exhibit(self, ruling: str | None = None, start_s: float = -math.inf) -> RulingClip | None:
        """Of the tape as it stands."""
        with self.paused() as (sitting, _):
            start_s = max(start_s, sitting.lengths[0][0]) if sitting.lengths else start_s
            if not (stills := self.perception.frame_buffer.between(start_s, math.inf)):
                return None
            self._note_length(sitting, stills[-1].time_s)
            seats = self._seats(sitting) if sitting.ready else ()
            return RulingClip(
                ruling, self.desk.scorekeeper.now(), stills, sitting.game_id, seats, tuple(sitting.lengths)
            )

    def last_scramble(self) -> str | None:
        """The id of its replay, cut now if it is still going on."""
        with self.paused() as (sitting, game):
            self._slaps.note(None, sitting, game)
            return self.desk.shelf.ask()

    def _hand_over(self, observer: Observer, game_id: str | None) -> None:
        """The last game's cards may still lie on the table, and another game has other names."""
        if isinstance(observer, NameWatch):
            last_id, last = self._last_named or (None, None)
            if last is None or type(last) is not type(observer):
                self.perception.roll = NamedCardTracker()
            elif last_id != game_id:
                observer.ignore(last.playing)
            self._last_named = game_id, observer

    def _retitle(self, case: OpenRuling) -> None:
        with suppress(ReplayError):  # it has none, or has one no longer
            replay = (self.desk.shelf.find(case.id) or self.desk.archive.open(case.id)).titled(
                case.headline, case.reason
            )
            self.desk.shelf.revise(replay)
            if self._sitting.game_id:
                self.desk.archive.keep(self._sitting.game_id, replay)

    def _rule(self, *, last: bool) -> None:
        if found := self.perception.slap(last=last):
            with self.paused() as (sitting, game):
                self._slaps.rule(*found, sitting, game)

    def _look_for_slaps(self, table: TableState) -> None:
        with self.paused() as (sitting, game):
            self._ask(sitting.docket, self._slaps.look(table, sitting, game), table.time_s)

    def _book(self, table: TableState, observer: Observer, namings: int) -> None:
        """Unless the game or a card's name changed while the picture was read: an old name looks like a new card."""
        with self.paused() as (sitting, game):
            if sitting.observer is not observer or sitting.namings != namings:
                return
            findings = observer.look(
                table, sitting.docket.foreseen(game) if sitting.ready else None, self._seats(sitting)
            )
            for move, played in sitting.docket.book(findings.moves):
                sitting.entries.append((move, played.number))
                self._announce(Booked(move.kind, played.ruling))
            self._ask(sitting.docket, findings, table.time_s)

    def _seats(self, sitting: ActiveGame) -> Sequence[Seat]:
        settings = self.desk.settings.current
        return sitting.seats or (settings.seats if sitting.game_id and settings.seated_game == sitting.game_id else ())

    def _note_length(self, sitting: ActiveGame, time_s: float) -> None:
        length = self.desk.scorekeeper.length if sitting.game_id else 0
        if not sitting.lengths or sitting.lengths[-1][1] != length:
            sitting.lengths.append((time_s, length))

    def _announce(self, event: Event) -> None:
        exhibit = None
        if isinstance(event, Call):
            exhibit = self.exhibit(event.headline, event.time_s - _BEFORE_A_SLAP_S)
        elif isinstance(event, Booked):
            exhibit = self.exhibit(event.ruling.event)
        if exhibit:
            self.desk.exhibits.add(exhibit)
        self._tell(event)

    def _ask(self, docket: RulingLog, findings: Findings, time_s: float) -> None:
        if findings.questions is not None:
            docket.ask(findings.questions, time_s)
            if self.desk.unattended_s is not None:
                for question in docket.accept(findings.questions, time_s - self.desk.unattended_s):
                    self._tell(question)
