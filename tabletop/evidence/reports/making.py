"""Gathers all that a ruling rested on."""

from importlib.metadata import version

from tabletop.capture.feed import Feed
from tabletop.decks.deck import Deck
from tabletop.evidence.reports.clips import RulingClip
from tabletop.evidence.reports.file import VERSION, Cover, Report
from tabletop.storage.table_settings import TableSettings


def report_of(exhibit: RulingClip, feed: Feed, note: str = "") -> Report:
    """It holds no address, no token, and nothing of other games or players. Raises as the scorekeeper does."""
    desk, start_s = feed.umpire.desk, exhibit.stills[0].time_s
    game = desk.scorekeeper.record(exhibit.game_id) if exhibit.game_id else None
    name = game.heading.setup.game if game else ""
    pictures = desk.cupboard.pictures(name)
    lengths = [length for _, length in exhibit.lengths] or [0]
    before = max((length for time_s, length in exhibit.lengths if time_s <= start_s), default=lengths[0])
    made_s = [next(t for t, length in exhibit.lengths if length > n) for n in range(before, max(lengths))]
    cover = Cover(
        format="tableref-report",
        version=VERSION,
        tableref=version("tableref"),
        taken=exhibit.taken,
        ruling=exhibit.ruling,
        note=note,
        source=feed.source.kind,
        framing=feed.framing,
        settings=TableSettings(
            seats=tuple(exhibit.seats),
            seated_game=exhibit.game_id if exhibit.seats else None,
            checks=desk.settings.current.checks,
        ),
        times_ms=tuple(round((still.time_s - start_s) * 1000, 3) for still in exhibit.stills),
        entries_before=before,
        entries_ms=tuple(round((time_s - start_s) * 1000, 3) for time_s in made_s),
    )
    deck = Deck("Taught", name, (), desk.cupboard.colours(name)).with_pictures(*pictures) if pictures else None
    return Report(cover, exhibit.stills, game, deck)
