"""Which hands race for one place, whatever lies there. Lengths are in hand widths."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from statistics import fmean

from referee.observation.hands import Contact
from referee.observation.layout import Card, Point
from referee.slaps import holds

AT_ONCE_S = 0.7
"""Between two landings of one race. Higher takes a hand that rests there for the winner."""
_HIDDEN_S = 0.25  # a hand may be hidden so long before its rival lands; higher counts one that laid a card and left
_LOST_S = 0.45  # one that was lost so long before may have won; higher doubts each race on a card just laid
_STAYED_S = 0.2  # the later hand; lower counts one that only fetches a card
_HURRIED_SPEED = 28.0  # of both hands together; lower takes brisk turns for a race, and higher misses a gentle one
_REACTION_S = 0.3  # within which the later hand cannot stop; lower misses a gentle race that was plainly lost
_COMING_SPEED = 4.0  # of the slower; lower counts a hand that only rests there
_ALONG = (-0.2, 0.2, 0.6, 1.0, 1.4)  # from a hand's middle: a place is claimed with anything from heel to fingertips
_ONE_PLACE = 0.9  # between two hands; higher joins neighbouring piles, and lower misses a hand that is half hidden
_ON_THE_MARK = 1.0  # higher forgives a careless mark, and takes in the piles beside it
_HALF_SIDE = 0.4  # of the square that is drawn round a place


def crowds(contacts: Sequence[Contact], mark: Point | None = None) -> list[list[Contact]]:
    """Return the hands on each place where several met in a hurry, the most first. With a `mark`, only those there."""
    arrived = [each for each in contacts if each.outward and (mark is None or _reaches(each, mark))]
    found: list[list[Contact]] = []
    for one, other in combinations(arrived, 2):
        if _are_racing(one, other) and _on_one_place(one, other):
            joined = [crowd for crowd in found if one in crowd or other in crowd]
            found = [crowd for crowd in found if crowd not in joined]
            found.append([each for each in arrived if each in (one, other) or any(each in old for old in joined)])
    return sorted(found, key=len, reverse=True)


def in_a_hurry(one: Contact, other: Contact) -> bool:
    """Return whether two hands came faster, between them, than those that turn cards.

    Whoever lands long after the first has had time to stop, and so is racing only if they were flying.
    """
    lateness = max(abs(one.landed_s - other.landed_s) / _REACTION_S, 1)
    slower, faster = sorted(contact.speed / lateness for contact in (one, other))
    return slower > _COMING_SPEED and slower + faster > _HURRIED_SPEED


def _are_racing(one: Contact, other: Contact) -> bool:
    """Return whether two hands came at once and stayed. Those that take turns at a pile are never there together."""
    first, second = sorted((one, other), key=lambda contact: contact.landed_s)
    at_once = second.landed_s - first.landed_s < AT_ONCE_S
    awaited = first.seen_s > second.landed_s - _HIDDEN_S
    return at_once and awaited and stayed(one, other) and in_a_hurry(one, other) and holds.together(one, other)


def stayed(one: Contact, other: Contact) -> bool:
    """Return whether the later of two hands stayed down for longer than one that fetches a card."""
    second = max(one, other, key=lambda contact: contact.landed_s)
    return (second.lifted_s or max(one.seen_s, other.seen_s)) - second.landed_s > _STAYED_S


def may_lack_a_hand(crowd: Sequence[Contact], contacts: Sequence[Contact]) -> bool:
    """Return whether another hand slapped that place just before these, and was never seen to leave."""
    first = min(crowd, key=lambda contact: contact.landed_s)
    lost = (each for each in contacts if each not in crowd and each.is_slap and each.lifted_s is None)
    return any(0 < first.landed_s - each.landed_s < _LOST_S and _on_one_place(each, first) for each in lost)


def _on_one_place(one: Contact, other: Contact) -> bool:
    return math.dist(*_nearest(one, other)) < _ONE_PLACE * _width_px((one, other))


def square_under(crowd: Sequence[Contact]) -> Card:
    """Return the place where two or more hands meet, as a card that was never seen."""
    xs, ys = zip(*(point for two in combinations(crowd, 2) for point in _nearest(*two)), strict=True)
    half_px = _HALF_SIDE * _width_px(crowd)
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return Card(holds.UNSEEN_ID, tuple((fmean(xs) + x * half_px, fmean(ys) + y * half_px) for x, y in corners))


def _points(contact: Contact) -> Iterator[Point]:
    x, y = contact.at
    across, down = contact.axis
    return ((x - across * ahead * contact.width_px, y - down * ahead * contact.width_px) for ahead in _ALONG)


def _nearest(one: Contact, other: Contact) -> tuple[Point, Point]:
    return min(product(_points(one), _points(other)), key=lambda two: math.dist(*two))


def _reaches(contact: Contact, mark: Point) -> bool:
    return any(math.dist(point, mark) < _ON_THE_MARK * contact.width_px for point in _points(contact))


def _width_px(contacts: Sequence[Contact]) -> float:
    return fmean(contact.width_px for contact in contacts)
