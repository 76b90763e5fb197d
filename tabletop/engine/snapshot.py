"""What the engine publishes. It is all that screens read."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from referee.core.game import Game
from referee.core.messages import Message
from referee.core.observer import Hint
from referee.core.seats import Seat
from referee.observation.hands import HandsState
from referee.observation.layout import Layout, Point
from referee.observation.observation import Need
from referee.observation.table import TableState
from tabletop.engine.referee import CameraReferee
from tabletop.engine.ruling_log import RulingLog
from tabletop.engine.rulings import OpenRuling
from tabletop.evidence.replays.replay import Replay
from tabletop.marks import GroupMark, MarkAssigner
from tabletop.storage.position import Position
from tabletop.storage.table_settings import TableSettings


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """The game and the camera's referee at one moment. Nothing in it changes once it is published."""

    position: Position | None
    scoresheet: dict[str, Any] | None
    """The game on the table. See `scoresheet.on_table`."""
    journal_problem: Message | None
    mode: Literal["free", "slaps", "seating", "game"]
    """What the camera does: match cards, only settle slaps, wait for the seats, or referee the game."""
    withholds: bool
    """Whether flagging every match would spoil a game or a drill."""
    needs: Need
    table: TableState | None
    hands: HandsState
    layout: Layout
    """The table as it may be shown."""
    marks: tuple[GroupMark, ...]
    not_twins: int
    """How many times the players have said so, and not taken it back."""
    tally: dict[str, int]
    racers: list[Seat]
    mark: Point | None
    """While only slaps are settled: the races that each player has won, and the place that was marked."""
    seats: tuple[Seat, ...]
    calling: str | None
    """Who is to reach in."""
    starting: bool
    """See `Seating.starting`."""
    claimable: tuple[tuple[tuple[int, ...], float], ...]
    """Each group that could be claimed, and for how many seconds it has been there."""
    panel: dict[str, object] | None
    hint: Hint | None
    unnamed: tuple[int, ...]
    settings: TableSettings
    rulings: tuple[OpenRuling, ...]
    """All that can still be answered or overruled."""
    latest: OpenRuling | None
    """The last call."""
    waiting: tuple[OpenRuling, ...]
    shown: OpenRuling | None
    """The call on show: the last if no game is kept, and else as `_shown` says."""
    replayable: frozenset[str]
    """The ids of those `shown` and `waiting` whose replays are still there."""
    replays: tuple[Replay, ...]
    asked: tuple[str, int] | None
    """See `ReplayCache.asked`."""
    problem: Message | None
    notice: Message | None

    @property
    def game(self) -> Game | None:
        return self.position.game if self.position else None


def take_snapshot(referee: CameraReferee, marks: MarkAssigner) -> Snapshot:
    """Return what the screens may be shown now. It changes nothing in the referee."""
    scorekeeper = referee.scorekeeper
    selector = referee.selector
    active = referee.active
    view = referee.view
    settings = referee.settings.current
    game = referee.game if view.kind else None
    playing = scorekeeper.position
    withholds = bool(selector.just_slaps or referee.loan.game or (playing and not playing.score.outcome))
    claimable = tuple(
        (group, view.table.time_s - since_s) for group, since_s in active.claimable.values() if view.table
    )
    layout = view.layout
    if view.kind == "demo" or (withholds and view.kind != "photo"):
        after_s = settings.hints_after_s if game and settings.hints_after_s is not None else math.inf
        due = (group for group, age_s in claimable if age_s >= after_s and group in layout.groups)
        layout = replace(layout, groups=tuple(due), maybe=())
    scoresheet = scorekeeper.state()
    rulings = active.rulings
    shown = _shown(rulings, scoresheet["news"]) if active.game_id and scoresheet else rulings.latest
    calls = [each for each in (shown, *rulings.waiting) if each and each.is_call]
    return Snapshot(
        position=playing,
        scoresheet=scoresheet,
        journal_problem=scorekeeper.problem,
        mode="slaps" if selector.just_slaps else "free" if not playing else "game" if active.ready else "seating",
        withholds=withholds,
        needs=referee.link.task.needs,
        table=view.table,
        hands=view.hands,
        layout=layout,
        marks=marks.mark(layout.groups),
        not_twins=len(referee.twin_corrections.not_twins),
        tally=selector.races.tally() if selector.races else {},
        racers=selector.races.racers if selector.races else [],
        mark=selector.races.mark if selector.races else None,
        seats=active.seats,
        calling=active.seating.calling[0] if active.seating and active.seating.calling else None,
        starting=bool(active.seating and active.seating.starting),
        claimable=claimable,
        panel=_panel(referee, game) if game else None,
        hint=active.observer.hint(game) if game else None,
        unnamed=tuple(active.observer.unnamed),
        settings=settings,
        rulings=rulings.all,
        latest=rulings.latest,
        waiting=(*filter(None, [active.photo.question]), *rulings.waiting),
        shown=shown,
        replayable=frozenset(each.id for each in calls if referee.replays.has(each.id, active.game_id)),
        replays=referee.replays.replays,
        asked=referee.replays.asked,
        problem=rulings.problem or referee.settings.problem or referee.replays.store.problem,
        notice=view.notice,
    )


def _panel(referee: CameraReferee, game: Game) -> dict[str, object] | None:
    observer = referee.active.observer
    if referee.view.kind == "photo" and not referee.active.photo.counts:  # what it follows is in another picture
        panel = (blank := type(observer)().panel(game)) and {**blank, "note": None}
    else:
        panel = observer.panel(game)
    if panel and Need.NAMES in observer.needs:
        vocabulary = referee.decks.vocabulary(game.setup.game)
        taught = {"taught": referee.decks.is_taught(game.setup.game), "whole": referee.decks.is_whole(game.setup.game)}
        words = {"traits": vocabulary.traits, "others": vocabulary.others}
        return {**panel, **words, **taught, "unteachable": _unteachable(referee)}
    return panel


def _unteachable(referee: CameraReferee) -> list[int]:
    """Return the ids of the cards whose pictures are not whole, and so are not stored with a new name."""
    cards = referee.view.table.cards if referee.view.table else ()
    portraits = referee.link.evidence.portraits
    return [card.id for card in cards if (portrait := portraits.get(card.id)) and not portrait[1]]


def _shown(rulings: RulingLog, news: dict[str, Any] | None) -> OpenRuling | None:
    """Return the last call while it waits or has just been taken back, and else that of the game's `news`."""
    number = news["number"] if news else 0
    if (last := rulings.latest) and (last.waiting or (last.is_taken_back and number <= last.after)):
        return last
    return next((each for each in rulings.all if each.is_call and each.entry == number), None)
