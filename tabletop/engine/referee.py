"""What each observation and command does. A slap goes to `slaps.py`, and the cards to the game's observer."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from msgspec import structs

from referee.core.calls import Call
from referee.core.game import Game, Illegal
from referee.core.messages import Message
from referee.core.observer import Observer
from referee.core.seats import Seat
from referee.core.shares import clamped
from referee.games.registry import RULEBOOKS, SLAPS
from referee.observation.bias import corrected
from referee.observation.gaps import Gap
from referee.observation.observation import Need, Observation
from referee.observation.table import TableState
from referee.slaps.observer import RaceObserver
from tabletop.decks.store import DeckStore
from tabletop.engine.active_game import ActiveGame
from tabletop.engine.camera_view import CameraView
from tabletop.engine.events import EngineEvent
from tabletop.engine.loan import CameraLoan
from tabletop.engine.name_corrections import NameCorrections
from tabletop.engine.observer_memory import StoredMemory
from tabletop.engine.ruling_log import RulingLog, stored_rulings
from tabletop.engine.rulings import OpenRuling
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.seating import Seating
from tabletop.engine.slaps import SlapReferee
from tabletop.engine.stills import StillRecorder
from tabletop.engine.twin_corrections import TwinCorrections
from tabletop.evidence.replays.cache import ReplayCache
from tabletop.evidence.replays.store import ReplayStore
from tabletop.evidence.reports.clips import RulingClip, RulingClips
from tabletop.storage.history import Played
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.table_settings import TableSettingsFile
from vision.colours.pictures import MeasuredPictures
from vision.link import CardName, PerceptionLink, Task
from vision.sources import Kind
from vision.tracking.designs import DesignMemory
from vision.tracking.evidence import Evidence

_BEFORE_A_SLAP_S = 3.0  # of a report's clip, in which the cards can be read


class CameraReferee:
    """Hands observations to the game's observer, and what that finds to the ruling log, which plays the moves.

    It is for the engine's thread alone. With `unattended_s`, where nobody can tap, what the table suggests is accepted
    after so long.
    """

    def __init__(
        self,
        scorekeeper: Scorekeeper,
        settings: TableSettingsFile,
        decks: DeckStore,
        replays: ReplayStore,
        unattended_s: float | None = None,
    ) -> None:
        self.scorekeeper = scorekeeper
        self.settings = settings
        self.decks = decks
        self.replays = ReplayCache(replays)
        self._stills = StillRecorder(scorekeeper, self.replays)
        self.clips = RulingClips()
        self.loan = CameraLoan()
        self.name_corrections = NameCorrections(scorekeeper, decks, replays.may_store)
        self.twin_corrections = TwinCorrections()
        self._designs = DesignMemory()
        self._measured = MeasuredPictures()
        self.just_slaps = False
        self._dealt_id = scorekeeper.game_id
        self._length = scorekeeper.length
        self._game_before: Game | None = None
        """As of the last command."""
        self.unattended_s = unattended_s
        self._generations = count(1)
        self._last_game: ActiveGame | None = None
        self._observers: dict[type[Observer], tuple[str | None, Observer]] = {}
        """The last of each kind, with its game's id."""
        self.attach(None)
        self.catch_up()

    @property
    def game(self) -> Game | None:
        """The game that the camera referees."""
        return None if self.just_slaps else self.scorekeeper.game

    @property
    def races(self) -> RaceObserver | None:
        """The keeper of the tally and of the marked place, while only slaps are settled."""
        return self.active.observer if isinstance(self.active.observer, RaceObserver) else None

    @property
    def seats(self) -> Sequence[Seat]:
        """The players' seats. A game that needs none may still have been given some."""
        settings = self.settings.current
        given = self.active.game_id and settings.seated_game == self.active.game_id
        return self.active.seats or (settings.seats if given else ())

    def attach(
        self, kind: Kind | None, *, outlined: bool = False, on_event: Callable[[EngineEvent], None] | None = None
    ) -> PerceptionLink:
        """Referee another source, or none. Unless it is reviewed, with `on_event`, the game may have gone on unseen."""
        self._on_event = on_event or (lambda event: None)
        self.link = PerceptionLink(self.decks.namer, evidence=Evidence(self._measured), designs=self._designs)
        self.view = CameraView(kind, next(self._generations), outlined=outlined)
        self._slaps = SlapReferee(self.link.evidence, self.replays, self._announce)
        self._observers = {each: last for each, last in self._observers.items() if each.lasting}
        self._activate()
        if not on_event and self.scorekeeper.length:
            self.view.gaps.append(Gap(-math.inf, 0))
        return self.link

    def update(self, observation: Observation) -> None:
        """Rule on what perception saw. What comes late from an earlier source is dropped."""
        view = self.view
        if observation.generation < view.generation:
            return
        if observation.gap:
            self._on_event(observation.gap)
        with suppress(SettingsError):  # the seats are right until tableref stops
            if view.update(observation):
                self.unseat()
            elif motion := observation.motion:
                self._move_seats(lambda seat: seat.moved(motion.place, motion.turn_deg))
        if observation.motion and (races := self.races) and races.mark:
            x, y = observation.motion.place(races.mark)
            races.mark = clamped(x), clamped(y)
        if (slap := observation.slap) and self.active.ready:
            self._slaps.rule_on(replace(slap, table=view.with_gaps(slap.table)), self.active, self.game)
        if hands := observation.hands:
            self._note_length(hands.time_s)
            if (seating := self.active.seating) and seating.calling:
                seating.update_calling(hands)
            if Need.SLAPS in self.link.task.needs:
                self._slaps.update_bursts(view, self.active, self.game)
        if observation.table and observation.generation == self.link.task.generation and not self._drilled:
            self._update_cards(replace(view.with_gaps(observation.table), contacts=view.hands.contacts))

    def catch_up(self) -> None:
        """Follow the scorekeeper after any command, and tell perception what is needed now."""
        if self.scorekeeper.game_id not in (None, self._dealt_id):
            self.just_slaps = False  # whoever puts a game on the table wants it refereed
        self._dealt_id = self.scorekeeper.game_id
        if self._game_id != self.active.game_id:
            self.view.gaps.clear()  # they are nothing to this game
            self._activate()
        elif self.just_slaps != bool(self.races):
            rulings = self.active.rulings  # the slap that made them ask is still to be shown
            self._activate()
            self.active.rulings = rulings
        elif self._length != self.scorekeeper.length:
            self._heed_last_entry()
        self._length = self.scorekeeper.length
        self._game_before = self.game
        if self.active.memory and not self.active.rulings.problem:  # or it would hold moves that the journal lacks
            self.active.memory.save()
        for card_id, label in self.name_corrections.follow(self.active):
            self.relabel(card_id, label)
        if self._task(self.link.task.generation) != self.link.task:
            self.renew_task()
        if game := self._on_table:
            for ruling in game.rulings.catch_up():
                self.replays.keep(ruling.id, game.game_id)
            game.rulings.save()
        self._stills.catch_up(self.active.rulings.all, self.link.evidence.frames)
        self.twin_corrections.follow(self.scorekeeper.game_id, game.rulings.all if game else ())
        if self._designs.not_twins != self.twin_corrections.not_twins:
            self._designs.not_twins = self.twin_corrections.not_twins
            self.renew_task()  # which has even a photo read again

    def renew_task(self) -> None:
        """Begin a new generation, so that cards that are being read at this moment are shown, but not ruled on."""
        self.link.task = self._task(next(self._generations))

    def relabel(self, card_id: int, label: str | None) -> None:
        """Tell the observer and perception what a card is, or with None that it is not known after all."""
        if label:
            self.active.observer.rename(card_id, label)
        elif self.game:
            self.active.observer.unname(card_id, self.game)
        self.link.corrections.append(CardName(card_id, label))
        self.renew_task()  # by its old name, it would look like a new card

    def seating(self) -> Seating:
        """Return the seats, to be changed. Raises `Illegal` when there are none."""
        if self.active.seating is None:
            raise Illegal(Message("Seats belong to a game that the camera can referee. Start one on the Play page."))
        return self.active.seating

    def unseat(self) -> None:
        """Ask for the seats again, since the picture has moved under them. Raises `SettingsError`."""
        if self._last_game and self._last_game.seating:
            self._last_game.seating.ready = False
        self._move_seats(lambda seat: Seat(seat.name, seat.clock), seated_game=None)

    def answer(self, ruling_id: str, choice: int) -> None:
        """Answer a question or overrule a call. Raises `Stale`, or what the scorekeeper raises."""
        if (question := self.active.photo.question) and question.id == ruling_id:
            self.active.photo.answer(choice)
            return
        of_game = self._on_table and any(each.id == ruling_id for each in self._on_table.rulings.all)
        game = (of_game and self._on_table) or self.active
        ruling = game.rulings.answer(ruling_id, choice)
        if game is self.active and self.races:
            self.races.decide(ruling.time_s, choice)
        self.replays.keep(ruling.id, game.game_id)
        self.twin_corrections.answer(ruling, ruling.choices[choice].parted, self.view.layout, self.link.evidence)

    def rulings(self, game_id: str | None) -> Sequence[OpenRuling]:
        """Return the rulings of a game, or with None of free play, as they stand."""
        for game in (self.active, self._on_table):
            if game and game.game_id == game_id:
                return game.rulings.all
        closed = stored_rulings(self.scorekeeper, game_id) if game_id else ()
        return [structs.replace(each, choices=()) for each in closed]

    def part(self, card_ids: tuple[int, ...]) -> bool:
        """Take a player's word that these are not all twins. Return whether they were taken for twins."""
        return self.twin_corrections.part(card_ids, self.view.layout, self.link.evidence)

    def last_scramble(self) -> str | None:
        """Return the id of its replay, which every screen then shows. One that is still going on is cut now."""
        self._slaps.update_bursts(self.view, self.active, self.game, now=True)
        return self.replays.ask()

    def clip(self, ruling: Message | None = None, start_s: float = -math.inf) -> RulingClip | None:
        """Return the frames since then, with what a report needs of the game."""
        lengths = self.active.lengths
        frames = self.link.evidence.frames.between(max(start_s, lengths[0][0]) if lengths else start_s, math.inf)
        if not frames:
            return None
        self._note_length(frames[-1].time_s)
        seats = self.seats if self.active.ready else ()
        return RulingClip(ruling, self.scorekeeper.now(), frames, self.active.game_id, seats, tuple(lengths))

    def forget_pictures(self, game_id: str | None = None) -> None:
        """Drop the clips, and one game's replays or with None all."""
        self.replays.drop(game_id)
        self.clips.drop()

    @property
    def _game_id(self) -> str | None:
        return self.scorekeeper.game_id if self.game else None

    @property
    def _on_table(self) -> ActiveGame | None:
        """The game on the table, whose rulings follow the journal even while only slaps are settled."""
        return self._last_game if self._last_game and self._last_game.game_id == self.scorekeeper.game_id else None

    @property
    def _drilled(self) -> str | None:
        """The game whose cards a child trains with. A game that is played comes first."""
        return None if self.game and not self.game.outcome else self.loan.game

    def _task(self, generation: int) -> Task:
        if drilled := self._drilled:
            return Task(RULEBOOKS[drilled].observer.needs & ~Need.SLAPS, generation, drilled)
        return Task(self.active.observer.needs, generation, self.game.setup.game if self.game else "")

    def _activate(self) -> None:
        """Give the game that is on the table its observer, its rulings and its seats."""
        game = self.game
        game_id = self._game_id
        kind = RULEBOOKS[game.setup.game].observer if game else RaceObserver if self.just_slaps else SLAPS
        if not self.just_slaps:
            self._observers.pop(RaceObserver, None)  # the next tally begins at nought
        last_id, last = self._observers.get(kind, (game_id, None))
        observer = last if last and kind.lasting else kind()
        if last and last_id != game_id:
            observer.take_over(last)
        self._observers[kind] = game_id, observer
        if not (game and game_id):
            self.active = ActiveGame(None, observer, RulingLog(None))
        elif self._last_game and self._last_game.game_id == game_id:
            self.active = ActiveGame(game_id, observer, self._last_game.rulings, self._last_game.seating)
        else:
            seating = Seating(self.settings, game_id, game.players) if kind.seated else None
            self.active = self._last_game = ActiveGame(game_id, observer, RulingLog(self.scorekeeper), seating)
        self.active.rulings.carry_over()
        self.active.memory = StoredMemory(self.scorekeeper, game_id, observer) if game_id else None
        self.renew_task()

    def _heed_last_entry(self) -> None:
        action = self.scorekeeper.last_action
        if action in ("undo", "redo"):
            self.active.observer.heed_undo()
        elif action == "overrule" and self._game_before and self.game:
            self.active.observer.heed_correction(self._game_before, self.game)

    def _update_cards(self, table: TableState) -> None:
        active = self.active
        game = self.game
        checks = self.settings.current.checks
        table = replace(table, measures={card: corrected(each, checks) for card, each in table.measures.items()})
        for match in self.view.new_matches(table):
            self._on_event(match)
        if self.view.kind == "photo" and not active.photo.admits(table, game, active.observer):
            return
        if active.seating:
            active.seating.propose(table, dealing=not (active.ready and game and any(game.scores.values())))
        active.update_claimable(table, game)
        if not active.ready:
            return
        findings = active.observer.update(table, active.rulings.foreseen(game), self.seats)
        for card_id, label in findings.names.items():
            self.relabel(card_id, label)
        for move, played in active.rulings.book(findings.moves):
            active.booked.append((move, played.number))
            if Need.SLAPS not in active.observer.needs:  # there, only claims are news
                self._announce(played)
        for call in findings.calls:
            self._slaps.enter(call, active, game, self.link.evidence.faces)
        for confirmation in findings.confirmations:
            if changed := active.rulings.confirm(confirmation):
                self._on_event(confirmation)
                if isinstance(changed, OpenRuling):
                    self.replays.keep(changed.id, active.game_id)
        if findings.questions is not None:
            active.rulings.ask(findings.questions, table.time_s)
            unattended_s = math.inf if self.unattended_s is None else self.unattended_s
            for question in active.rulings.accept(findings.questions, table.time_s - unattended_s):
                self._on_event(question)

    def _move_seats(self, move: Callable[[Seat], Seat], **changes: None) -> None:
        if self._last_game and (seating := self._last_game.seating):
            seating.seats = tuple(map(move, seating.seats))
        self.settings.change(lambda old: structs.replace(old, seats=tuple(map(move, old.seats)), **changes))

    def _note_length(self, time_s: float) -> None:
        lengths = self.active.lengths
        length = self.scorekeeper.length if self.active.game_id else 0
        if not lengths or lengths[-1][1] != length:
            lengths.append((time_s, length))

    def _announce(self, event: Call | Played) -> None:
        """Tell of a ruling, and keep its clip in case somebody reports it."""
        if isinstance(event, Call):
            self.twin_corrections.note_call(event, self.view.layout, self.link.evidence)
            clip = self.clip(event.headline, event.time_s - _BEFORE_A_SLAP_S)
        else:
            clip = self.clip(event.ruling.event)
        if clip:
            self.clips.add(clip)
        self._on_event(event)
