"""A round that the game still has, though the table has gone on without it."""

from collections.abc import Sequence

from referee.core.seats import Seat
from referee.games.illusion.faces import is_among, lies_at, show_a_back
from referee.games.illusion.fronts import FrontsTracker
from referee.games.illusion.row_tracker import RowView
from referee.games.illusion.rules import Illusion
from referee.observation.layout import Card
from referee.observation.table import TableState

_PLAINLY_NEARER = 0.5  # of the way to the next seat; higher gives away an arrow that was only pushed aside


def is_another_round(rival: RowView, followed: RowView, fronts: FrontsTracker, game: Illusion) -> bool:
    """Return whether the `rival`, which is the likeliest row on the table, is that of another round than the game's."""
    if not rival.starts_a_round or show_a_back(rival.faces):
        return False
    if not fronts.view.faces:
        return fronts.interrupted and rival.colour != game.arrow
    if not fronts.are_replaced_in(rival):
        return False
    if any(is_among(face, fronts.view.faces) for face in followed.faces):
        return len(game.row) == 1 < len(rival.faces)
    is_shorter = len(rival.faces) < len(game.row)
    return fronts.interrupted or game.challenged or is_shorter or has_another_arrow(rival, fronts.view)


def has_another_arrow(view: RowView, old: RowView) -> bool:
    """Return whether a row leads from another arrow than an `old` one did."""
    if view.row is None or old.row is None:
        return False
    return view.colour != old.colour or not lies_at(view.row.arrow, [old.row.arrow])


def arrow_taker(table: TableState, game: Illusion, not_at: Sequence[Card], seats: Sequence[Seat]) -> str | None:
    """Return before which of these seats an arrow of the round's colour lies, if that is in none of some places."""
    if not (seats and (arrows := _new_arrows(table, game, not_at))):
        return None
    return min(seats, key=lambda seat: seat.distance_px(arrows[0], table.layout)).name


def plain_taker(table: TableState, game: Illusion, fronts: RowView, seats: Sequence[Seat]) -> str | None:
    """Return to whom the arrow has gone since the `fronts` were seen, if the table leaves no doubt of it."""
    arrows = _new_arrows(table, game, fronts.table)
    if len(seats) < 2 or len(arrows) != 1 or fronts.row is None or lies_at(fronts.row.arrow, table.cards):
        return None
    (nearest_px, name), (next_px, _), *_ = sorted(
        (seat.distance_px(arrows[0], table.layout), seat.name) for seat in seats
    )
    carried_px = arrows[0].distance_px(fronts.row.arrow)
    return name if nearest_px < min(_PLAINLY_NEARER * next_px, carried_px) else None


def _new_arrows(table: TableState, game: Illusion, not_at: Sequence[Card]) -> list[Card]:
    """Return the arrows of the round's colour that are in none of some places."""
    arrows = [card for card in table.cards if (seen := table.measures[card.id].arrow) and seen.colour == game.arrow]
    return [card for card in arrows if not lies_at(card, not_at)]
