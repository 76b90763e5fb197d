"""What each observation and command does. A slap goes to `slaps.py`, and the cards to the game's observer."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count

from referee.core.calls import Call
from referee.core.game import Game, Illegal
from referee.core.messages import Message
from referee.core.shares import clamped
from referee.games.registry import RULEBOOKS
from referee.observation.bias import corrected
from referee.observation.gaps import Gap
from referee.observation.observation import Need, Observation
from referee.observation.table import TableState
from tabletop.decks.store import DeckStore
from tabletop.engine.active_game import ActiveGame
from tabletop.engine.camera_view import CameraView
from tabletop.engine.events import EngineEvent
from tabletop.engine.game_selector import GameSelector
from tabletop.engine.loan import CameraLoan
from tabletop.engine.name_corrections import NameCorrections
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.seating import Seating
from tabletop.engine.slaps import SlapReferee
from tabletop.engine.stills import StillRecorder
from tabletop.engine.twin_corrections import TwinCorrections
from tabletop.evidence.replays.cache import ReplayCache
from tabletop.evidence.replays.store import ReplayStore
from tabletop.evidence.reports.clips import RulingClip, RulingClips
from tabletop.storage.position import Played
from tabletop.storage.settings_file import SettingsError
from tabletop.storage.table_settings import TableSettingsFile
from vision.colours.pictures import MeasuredPictures
from vision.link import CardName, PerceptionLink, Task
from vision.sources import Kind
from vision.tracking.designs import DesignMemory
from vision.tracking.evidence import Evidence

_BEFORE_A_SLAP_S = 3.0  # of a report's clip; less is too short for the cards to be read again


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
        self.selector = GameSelector(scorekeeper, settings)
        self.unattended_s = unattended_s
        self._generations = count(1)
        self.attach(None)
        self.catch_up()

    @property
    def game(self) -> Game | None:
        """The game that the camera referees."""
        return self.selector.game

    @property
    def active(self) -> ActiveGame:
        return self.selector.active

    def attach(
        self, kind: Kind | None, *, outlined: bool = False, on_event: Callable[[EngineEvent], None] | None = None
    ) -> PerceptionLink:
        """Referee another source, or none, and return the link for its perception.

        A source with `on_event` is taken to show the whole game. Before any other, the game may have gone on unseen.
        """
        self._on_event = on_event or (lambda event: None)
        self.link = PerceptionLink(self.decks.namer, evidence=Evidence(self._measured), designs=self._designs)
        self.view = CameraView(kind, next(self._generations), outlined=outlined)
        self._slaps = SlapReferee(self.link.evidence, self.replays, self._announce)
        self.selector.change_source()
        self.renew_task()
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
                self.selector.unseat()
            elif observation.motion:
                self.selector.move_seats(observation.motion)
        if observation.motion and (races := self.selector.races) and races.mark:
            x, y = observation.motion.place(races.mark)
            races.mark = clamped(x), clamped(y)
        if (slap := observation.slap) and self.active.ready:
            self._slaps.rule_on(replace(slap, table=view.with_gaps(slap.table)), self.active, self.game)
        if hands := observation.hands:
            self.active.note_length(hands.time_s, self.scorekeeper.length)
            if (seating := self.active.seating) and seating.calling:
                seating.update_calling(hands)
            if Need.SLAPS in self.link.task.needs:
                self._slaps.update_bursts(view, self.active, self.game)
        if observation.table and observation.generation == self.link.task.generation and not self._drilled:
            self._update_cards(replace(view.with_gaps(observation.table), contacts=view.hands.contacts))

    def end_source(self) -> None:
        """Make the calls that were waiting for more to be seen."""
        while call := self.active.observer.release(self.game, self.active.seats):
            self._slaps.enter(call, self.active, self.game, self.link.evidence.faces)

    def catch_up(self) -> None:
        """Follow the scorekeeper after any command, and tell perception what is needed now."""
        before = self.active
        self.selector.catch_up()
        if self.active.game_id != before.game_id:
            self.view.gaps.clear()  # they are nothing to this game
        if self.active is not before:
            self.renew_task()
        for card_id, label in self.name_corrections.follow(self.active):
            self.relabel(card_id, label)
        if self._task(self.link.task.generation) != self.link.task:
            self.renew_task()
        if game := self.selector.on_table:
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

    def answer(self, ruling_id: str, choice: int) -> None:
        """Answer a question or overrule a call. Raises `Stale`, or what the scorekeeper raises."""
        if (question := self.active.photo.question) and question.id == ruling_id:
            self.active.photo.answer(choice)
            return
        game = self.selector.on_table
        if not (game and any(each.id == ruling_id for each in game.rulings.all)):
            game = self.active
        ruling = game.rulings.answer(ruling_id, choice)
        if game is self.active and (races := self.selector.races):
            races.decide(ruling.time_s, choice)
        self.replays.keep(ruling.id, game.game_id)
        self.twin_corrections.answer(ruling, ruling.choices[choice].parted, self.view.layout, self.link.evidence)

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
        self.active.note_length(frames[-1].time_s, self.scorekeeper.length)
        seats = self.selector.seats if self.active.ready else ()
        return RulingClip(ruling, self.scorekeeper.now(), frames, self.active.game_id, seats, tuple(lengths))

    def forget_pictures(self, game_id: str | None = None) -> None:
        """Drop the clips, and one game's replays or with None all."""
        self.replays.drop(game_id)
        self.clips.drop()

    @property
    def _drilled(self) -> str | None:
        """The game whose cards a child trains with. A game that is played comes first."""
        return None if self.game and not self.game.outcome else self.loan.game

    def _task(self, generation: int) -> Task:
        if drilled := self._drilled:
            return Task(RULEBOOKS[drilled].observer.needs & ~Need.SLAPS, generation, drilled)
        return Task(self.active.observer.needs, generation, self.game.setup.game if self.game else "")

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
        findings = active.observer.update(table, active.rulings.foreseen(game), self.selector.seats)
        for card_id, label in findings.names.items():
            self.relabel(card_id, label)
        for move, played in active.rulings.book(findings.moves):
            active.booked.append((move, played.number))
            if Need.SLAPS not in active.observer.needs:  # there, only claims are news
                self._announce(played)
        for call in findings.calls:
            self._slaps.enter(call, active, game, self.link.evidence.faces)
        for confirmation in findings.confirmations:
            before = active.rulings.latest
            if active.rulings.confirm(confirmation):
                self._on_event(confirmation)
                if (settled := active.rulings.latest) and settled is not before:
                    self.replays.keep(settled.id, active.game_id)
        if findings.questions is not None:
            active.rulings.ask(findings.questions, table.time_s)
            unattended_s = math.inf if self.unattended_s is None else self.unattended_s
            for question in active.rulings.accept(findings.questions, table.time_s - unattended_s):
                self._on_event(question)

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
