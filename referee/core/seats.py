"""Who sits where. Places are shares of the picture's width and height, so that they outlast a change of resolution."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from statistics import median

from referee.core.messages import Message
from referee.core.shares import clamped
from referee.observation.layout import Card, Layout, Point

Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

_AREA_CARDS = (11, 3.7)  # along the table's edge and inward: room for five sets of three beside a pile
_PILE_REACH_CARDS = 3.5  # from a player's edge; higher takes a loose card for their pile
_PILE_REACH_SHARE = 0.45  # the same, of the way to the middle: a low camera sees much table beside the far players
_PILE_DRIFT_CARDS = 0.7  # from a pile's place to its top card; higher takes a neighbour for it
_CARDS_ACROSS = 22  # that a picture is taken to hold while it shows none; lower proposes larger areas
_LEAST_HOURS_APART = 0.5  # lower accepts seats whose arms cannot be told apart
_OUT_OF_REACH_HOURS = 2.5  # lower asks about more arms that reach in from a player's side
_PLAINLY_HOURS = 1.0  # by which arms must fit worse to rule players out; an arm comes from beside its seat


@dataclass(frozen=True)
class Seat:
    """Where one player sits, and keeps their cards."""

    name: str
    clock: float
    """The direction from the picture's middle: 12 is the top and 3 the right."""
    pile: Point | None = None
    area: Box | None = None
    """Where won sets lie. Both are None until they are proposed, and the pile also while it is out of view."""

    def holds(self, card: Card, layout: Layout) -> bool:
        """Return whether a card lies in the seat's area."""
        x, y = card.middle
        return self.area is not None and (
            self.area[0] <= x / layout.width <= self.area[2] and self.area[1] <= y / layout.height <= self.area[3]
        )

    def widths_from_pile(self, card: Card, layout: Layout) -> float:
        """Return how far a card lies from the pile's place, in its own widths. With no pile, that is infinite."""
        place = self.pile and (self.pile[0] * layout.width, self.pile[1] * layout.height)
        return math.dist(card.middle, place) / card.width_px if place else math.inf

    def has_on_pile(self, card: Card, layout: Layout) -> bool:
        return self.widths_from_pile(card, layout) < _PILE_DRIFT_CARDS

    def pile_top(self, layout: Layout) -> Card | None:
        nearest = min(layout.cards, key=lambda card: self.widths_from_pile(card, layout), default=None)
        return nearest if nearest and self.has_on_pile(nearest, layout) else None

    def edge(self, layout: Layout) -> Point:
        """Return where the player meets the picture's edge, in pixels."""
        across = math.sin(self.clock * math.pi / 6)
        down = -math.cos(self.clock * math.pi / 6)
        reach = 0.5 / max(abs(across) / layout.width, abs(down) / layout.height)
        return layout.width / 2 + across * reach, layout.height / 2 + down * reach

    def distance_px(self, card: Card, layout: Layout) -> float:
        """Return how far a card lies from the player's edge."""
        return math.dist(card.middle, self.edge(layout))

    def moved(self, place: Callable[[Point], Point], turn_deg: float) -> "Seat":
        """Return this seat in a picture that has shifted. What has left it is proposed afresh."""
        pile = self.pile and place(self.pile)
        area = None
        if self.area:
            xs, ys = zip(*map(place, (self.area[:2], self.area[2:])), strict=True)
            left, top, right, bottom = map(clamped, (min(xs), min(ys), max(xs), max(ys)))
            area = (left, top, right, bottom) if left < right and top < bottom else None
        in_view = pile and all(0 <= share <= 1 for share in pile)
        return Seat(self.name, (self.clock + turn_deg / 30) % 12, pile if in_view else None, area)

    def proposed(self, layout: Layout) -> "Seat":
        """Return this seat with the pile and the area that the picture suggests, where it has none."""
        card_px = median(card.width_px for card in layout.cards) if layout.cards else layout.width / _CARDS_ACROSS
        edge = self.edge(layout)
        top = self.pile_top(layout) if self.pile else self._likely_pile(layout, card_px)
        if top is None:
            return replace(self, area=self.area or _area_round(edge, (card_px, card_px), edge, layout))
        pile = self.pile or (top.middle[0] / layout.width, top.middle[1] / layout.height)
        return replace(self, pile=pile, area=self.area or _area_round(top.middle, _extents_px(top), edge, layout))

    def _likely_pile(self, layout: Layout, card_px: float) -> Card | None:
        """Return the nearest card, if it is within the player's reach."""
        to_middle_px = math.dist(self.edge(layout), (layout.width / 2, layout.height / 2))
        reach_px = max(_PILE_REACH_CARDS * card_px, _PILE_REACH_SHARE * to_middle_px)
        near = (card for card in layout.cards if self.distance_px(card, layout) < reach_px)
        return min(near, key=lambda card: self.distance_px(card, layout), default=None)


def _area_round(pile: Point, card_px: tuple[float, float], edge: Point, layout: Layout) -> Box:
    """Return room for won sets beside a pile, by how wide and how high a card is there. Places are in pixels."""
    width, height = layout.width, layout.height
    wide_px, high_px = card_px
    along, inward = _AREA_CARDS
    if min(edge[0], width - edge[0]) < min(edge[1], height - edge[1]):
        x, y = edge[0], pile[1]
        across_px = min(inward * wide_px + max(abs(pile[0] - x) - wide_px, 0), width / 3)
        down_px = along * high_px / 2
    else:
        x, y = pile[0], edge[1]
        across_px = along * wide_px / 2
        down_px = min(inward * high_px + max(abs(pile[1] - y) - high_px, 0), height / 3)
    left, right = clamped((x - across_px) / width), clamped((x + across_px) / width)
    return left, clamped((y - down_px) / height), right, clamped((y + down_px) / height)


def _extents_px(card: Card) -> tuple[float, float]:
    """Return how wide and how high a card would be in the picture if it lay straight."""
    (x, y), (x1, y1), _, (x3, y3) = card.corners
    return math.hypot(x1 - x, x3 - x), math.hypot(y1 - y, y3 - y)


def evenly_seated(names: Sequence[str]) -> tuple[Seat, ...]:
    return tuple(Seat(name, (6 + 12 * index / len(names)) % 12) for index, name in enumerate(names))


def clock_towards(across: float, down: float) -> float:
    """Return the clock position of a direction in the picture."""
    return math.atan2(across, -down) / math.pi * 6 % 12


def hours_ahead(one: float, other: float) -> float:
    """Return how far clockwise of the other a clock position is, from -6 to 6."""
    return (one - other + 6) % 12 - 6


def hours_apart(one: float, other: float) -> float:
    return abs(hours_ahead(one, other))


def clock_between(one: float, other: float) -> float:
    """Return the clock position halfway between two, the shorter way round."""
    return (one + hours_ahead(other, one) / 2) % 12


def crowded(seats: Sequence[Seat]) -> Message | None:
    """Return a message that says who cannot be told apart by where they sit."""
    for one, other in combinations(seats, 2):
        if hours_apart(one.clock, other.clock) < _LEAST_HOURS_APART:
            return Message("{one} and {other} sit in the same place.", one=one.name, other=other.name)
    return None


def nearest_seat(seats: Sequence[Seat], clock: float) -> Seat:
    return min(seats, key=lambda seat: hours_apart(seat.clock, clock))


def is_from_no_seat(arm: float, seats: Sequence[Seat]) -> bool:
    """Return whether an arm at this clock position comes from where nobody is seated, so that it may be anyone's."""
    return bool(seats) and all(hours_apart(seat.clock, arm) > _OUT_OF_REACH_HOURS for seat in seats)


def misfit_hours(names: Sequence[str], arms: Iterable[float | None], seats: Sequence[Seat]) -> float:
    """Return how far the arms that were seen, by their clock positions, are from one each of these players' seats."""
    clocks = [seat.clock for seat in seats if seat.name in names]
    seen = [arm for arm in arms if arm is not None and not is_from_no_seat(arm, seats)]
    return min(sum(map(hours_apart, order, seen)) for order in permutations(clocks))


def likely_movers(
    turns: Iterable[tuple[str, ...]], arms: Sequence[float | None], seats: Sequence[Seat]
) -> list[tuple[str, ...]]:
    """Return those of the turns whose players these arms may belong to, the likeliest first. With no seats, all."""
    misfits = {turn: misfit_hours(turn, arms, seats) for turn in turns}
    ranked = sorted(misfits, key=misfits.__getitem__)
    return [turn for turn in ranked if misfits[turn] < misfits[ranked[0]] + _PLAINLY_HOURS]


def player_at(arm: float | None, seats: Sequence[Seat]) -> str | None:
    """Return the player whose arm comes from there, unless it could be another's."""
    movers = likely_movers([(seat.name,) for seat in seats], [arm], seats)
    return movers[0][0] if len(movers) == 1 else None


def owner_of(card: Card, seats: Sequence[Seat], layout: Layout) -> Seat | None:
    """Return the seat in whose area a card lies."""
    holders = [seat for seat in seats if seat.holds(card, layout)]
    return min(holders, key=lambda seat: seat.distance_px(card, layout), default=None)
