"""The fronts of one round's cards. A face that might be a back is never taken among them."""

from collections.abc import Sequence
from enum import Enum, auto

from referee.games.illusion.faces import are_backs, is_among, lies_at, show_a_back
from referee.games.illusion.row_tracker import RowView
from referee.observation.colours import Measure
from referee.observation.layout import Doubt, Layout

_HALF_SEEN = (Doubt.COVERED, Doubt.EDGES, Doubt.GLARE)


class Showing(Enum):
    """Which sides of its cards a row shows."""

    FRONTS = auto()
    UNSURE = auto()
    A_BACK = auto()


class FrontsTracker:
    """Keeps the last view of a round's fronts, and notices when a card is turned over."""

    def __init__(self) -> None:
        self.view = RowView()
        """The last steady one that showed fronts alone."""
        self._doubted = RowView()
        self.interrupted = False
        """Whether there has been a gap since, in which the light, the row or the round may have changed."""

    def are_replaced_in(self, view: RowView) -> bool:
        """Return whether a view shows only other fronts than these."""
        old = self.view.faces
        new = view.faces
        return bool(old and new) and not show_a_back(new) and not any(is_among(face, old) for face in new)

    def update(self, view: RowView, played: int, layout: Layout) -> Showing:
        """Return what a steady view shows, once so many cards have been `played`."""
        old = self.view.faces
        new = view.faces
        played_on = 0 < len(self._doubted.faces) < len(new)  # nobody adds to a row that has been turned over
        known = self._doubted.faces if played_on else old
        unknown = [face for face in new if not _is_known(face, known)]
        backs = are_backs(unknown)
        if not backs and (len(unknown) <= max(len(new) - len(known), 0) or len(new) == played == 1):
            if new and len(new) >= min(len(old), played):
                self.view = view
                self._doubted = RowView()
                self.interrupted = False
            return Showing.FRONTS
        if len(new) >= len(old):
            self._doubted = view
        turned = self._turned_in_place(view, layout) and (show_a_back(unknown) or not self.interrupted)
        return Showing.A_BACK if len(old) > 1 and (backs or turned) else Showing.UNSURE

    def _turned_in_place(self, view: RowView, layout: Layout) -> bool:
        """Return whether no card has moved along, and one that is plainly seen has another face."""
        before = self.view.row
        now = view.row
        if not (before and now and len(before.cards) == len(now.cards)):
            return False
        pairs = list(zip(self.view.faces, view.faces, strict=True))
        changed = [place for place, (old, new) in enumerate(pairs) if not is_among(new, [old])]
        if any(is_among(view.faces[place], self.view.faces) for place in changed):
            return False
        if changed == [len(pairs) - 1] and not before.has_room(layout):  # the last card may be out of the picture
            return False
        plain = [place for place in changed if all(face.doubt not in _HALF_SEEN for face in pairs[place])]
        return any(lies_at(now.cards[place], [before.cards[place]]) for place in plain)


def _is_known(face: Measure, known: Sequence[Measure]) -> bool:
    """Return whether a face has been seen. A back has as little ink as a sparse front, and must not pass for it."""
    return is_among(face, [each for each in known if each.doubt == Doubt.BACK or face.doubt != Doubt.BACK])
