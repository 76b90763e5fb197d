"""Gathers all that a ruling rested on."""

from importlib.metadata import version

from tabletop.decks.deck import Deck
from tabletop.engine.referee import CameraReferee
from tabletop.evidence.reports.clips import RulingClip
from tabletop.evidence.reports.file import VERSION, Report, ReportInfo
from tabletop.storage.table_settings import TableSettings
from vision.sources import Kind
from vision.view.framing import Framing


def report_of(referee: CameraReferee, clip: RulingClip, source: Kind, framing: Framing, note: str) -> Report:
    """Return a report with no address, no token, and nothing of other games. Raises as the scorekeeper does."""
    start_s = clip.frames[0].time_s
    game = referee.scorekeeper.record(clip.game_id) if clip.game_id else None
    name = game.heading.setup.game if game else ""
    pictures = referee.decks.pictures(name)
    lengths = [length for _, length in clip.lengths] or [0]
    before = max((length for time_s, length in clip.lengths if time_s <= start_s), default=lengths[0])
    made_s = [
        next(time_s for time_s, length in clip.lengths if length > count) for count in range(before, max(lengths))
    ]
    info = ReportInfo(
        format="tableref-report",
        version=VERSION,
        tableref=version("tableref"),
        taken=clip.taken,
        ruling=str(clip.ruling) if clip.ruling else None,
        note=note,
        source=source,
        framing=framing,
        settings=TableSettings(
            seats=tuple(clip.seats),
            seated_game=clip.game_id if clip.seats else None,
            checks=referee.settings.current.checks,
        ),
        times_ms=tuple(round((frame.time_s - start_s) * 1000, 3) for frame in clip.frames),
        entries_before=before,
        entries_ms=tuple(round((time_s - start_s) * 1000, 3) for time_s in made_s),
    )
    deck = Deck("Taught", name, (), referee.decks.colours(name)).with_pictures(*pictures) if pictures else None
    return Report(info, clip.frames, game, deck)
