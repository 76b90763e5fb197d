"""The cues that the next flip gives, since whoever has won or erred makes it (T6, T11)."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from referee.core.cues import Cues, ramp
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.takings.history import History

_CLEARED_S = 1.4  # after a claim; a card that is read sooner was flipped before it
_PAUSE_S = 3.0  # the same, by when its cards may have been put away


class Turn(NamedTuple):
    """A flip or a claim."""

    time_s: float
    side: str | None
    """Whose it was. None for a split."""
    then: str | None
    """The side that is to flip after it."""


class Turns:
    """Who has flipped lately, and how well these players keep to the rule."""

    def __init__(self) -> None:
        self._flips: list[Turn] = []
        self._claims: Sequence[Turn] = ()
        self._kept: dict[float, bool] = {}
        """By the time of each claim that broke the order: whether its side then flipped."""

    def update(self, history: History, roles: CardRoles, claims: Sequence[Turn]) -> None:
        """Take in the latest flips and claims."""
        if roles.game is None:
            return
        players = ((laid.came_s, top.role.owner or "") for laid, top in history.flips.items())
        after = roles.game.table.after
        self._flips = [Turn(time_s, roles.side_of(name), roles.side_of(after(name))) for time_s, name in players]
        self._claims = claims
        for claim in claims:
            next_s = min((each.time_s for each in claims if each.time_s > claim.time_s), default=math.inf)
            flip = self.next_flip(claim.time_s, next_s)
            if flip and claim.side and self._due(claim.time_s) not in (claim.side, None):
                self._kept[claim.time_s] = flip.side == claim.side

    def next_flip(self, time_s: float, until_s: float) -> Turn | None:
        """Return the first after a claim at that time."""
        return next((flip for flip in self._flips if time_s + _CLEARED_S < flip.time_s < until_s), None)

    def of_side(self, time_s: float, until_s: float, side: str) -> Cues:
        """Return the cues on a side's having won or erred then. They fade for players who just go on in turn."""
        if (flip := self.next_flip(time_s, until_s)) is None:
            return {}
        habit = (1 + sum(self._kept.values())) / (1 + len(self._kept))
        cues = {"play went straight on": ramp(flip.time_s - time_s, _PAUSE_S, _CLEARED_S)}
        if flip.side != side:
            return cues | {"another flips next": habit**2}
        return cues | {"flips next": habit**2, "flips out of turn": self._due(time_s) not in (side, None)}

    def _due(self, time_s: float) -> str | None:
        """Return the side that was to flip, but for a claim at that time."""
        flips = (flip for flip in self._flips if flip.time_s < time_s + _CLEARED_S)
        claims = (claim for claim in self._claims if claim.time_s < time_s)
        last = max((*flips, *claims), key=lambda turn: turn.time_s, default=None)
        return last.then if last else None
