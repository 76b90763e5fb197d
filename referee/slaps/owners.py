"""Whose hands they are: from where each arm comes from, and which look alike. Costs are negative log likelihoods."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean

from referee.core.messages import default_name
from referee.core.seats import Seat, clock_between, hours_apart, is_from_no_seat
from referee.core.shares import clamped
from referee.observation.hands import Contact, LogColour

_SHOULDER_HOURS = 0.55  # from a seat to either of its arms
# Errors are in hours. A larger one leaves more to the hands' looks, and less to where they come from.
_ARM_ERROR = 0.28  # of one arm
_PAIR_ERROR = 0.4  # of the middle of two
_SPLAY_ERROR = 0.6  # of their spread
# A higher cost leaves more to the looks.
_MATES = 4.0  # gained by two hands of one player that look alike
_NO_MATES = 7.5  # lost again by two that do not
_STRANGER = 4.5  # of a hand that is unlike its seat's earlier ones
_UNKNOWN_STRANGENESS = 0.3  # the share of that for a seat with no earlier hands
_UNSEEN_MATES = 1.0  # gained by two hands whose looks were not seen
_THIRD_HAND = 7  # of each hand that a player has beyond two
_STACKED_MATES = 5  # of one player's hands lying on each other
_STACKED_WIDTHS = 0.5  # between hands that do so; higher takes in hands that lie side by side
_HUE_WEIGHT = 3  # against lightness; lower takes a shadow for another sleeve
_PLAINLY_HOURS = 0.8  # by which an earlier hand must be nearer to one seat; lower learns wrong looks
_KNOWN_HANDS = 8  # for each seat; higher is slower to follow a change of light
_MOST_REMEMBERED = 120  # hands
_ALIKE = 0.3  # of `_unlikeness`, up to which two hands are surely alike
_UNLIKE = 1.4  # and from which they surely differ
_SHARPNESS = 1.5  # log odds for each unit of cost; lower asks the players more
_NEGLIGIBLE = 0.005  # as likely as the best
_ONE_PLAYER_HOURS = 2.2  # between one player's arms, with no seats; higher joins neighbours
_MOST_DOUBTED = 8  # hands, each of which doubles the readings to try
_COMPASS = (
    default_name("Top"),
    default_name("Top right"),
    default_name("Right"),
    default_name("Bottom right"),
    default_name("Bottom"),
    default_name("Bottom left"),
    default_name("Left"),
    default_name("Top left"),
)


@dataclass(frozen=True)
class Attribution:
    """One way to give each hand its player."""

    names: dict[int, str]
    chance: float


KnownHands = Mapping[str, Sequence[Contact]]
"""Some earlier hands of each player."""


class HandMemory:
    """Learns what each player's hands look like, from those whose owner was plain."""

    def __init__(self) -> None:
        self._contacts: dict[int, Contact] = {}
        """The last of each hand, oldest first."""
        self._owners: dict[int, str] = {}

    def update(self, contacts: Iterable[Contact], owners: Mapping[int, str] | None = None) -> None:
        """Take in the latest contacts, and the `owners` of any hands that the game gives away."""
        for contact in contacts:
            self._contacts.pop(contact.hand, None)
            self._contacts[contact.hand] = contact
        self._contacts = dict([*self._contacts.items()][-_MOST_REMEMBERED:])
        self._owners = {
            hand: name for hand, name in (self._owners | {**(owners or {})}).items() if hand in self._contacts
        }

    def known(self, seats: Sequence[Seat]) -> KnownHands:
        """Return each player's latest hands: those that were given away, or else those that came from their seat."""
        hands = self._contacts.values()
        return {
            seat.name: (
                [each for each in hands if self._owners.get(each.hand) == seat.name]
                or [each for each in hands if each.hand not in self._owners and _is_plainly_from(seat, each, seats)]
            )[-_KNOWN_HANDS:]
            for seat in seats
        }


def _is_plainly_from(seat: Seat, contact: Contact, seats: Sequence[Seat]) -> bool:
    hours = hours_apart(seat.clock, contact.clock) + _PLAINLY_HOURS
    return all(hours_apart(other.clock, contact.clock) > hours for other in seats if other is not seat)


def whose(contacts: Sequence[Contact], seats: Sequence[Seat], known: KnownHands) -> dict[int, str]:
    """Return the likeliest player of each hand."""
    return attributions(contacts, seats, known)[0].names


def attributions(contacts: Sequence[Contact], seats: Sequence[Seat], known: KnownHands) -> list[Attribution]:
    """Return every likely way to give each hand its player, the likeliest first.

    With no seats, players are named by side.
    """
    if not seats:
        return [Attribution(_by_side(contacts), 1)]
    nearest = [sorted(seats, key=lambda seat: hours_apart(seat.clock, contact.clock))[:2] for contact in contacts]
    options = [each if index < _MOST_DOUBTED else each[:1] for index, each in enumerate(nearest)]
    hands = {contact.hand for contact in contacts}
    others = {seat.name: [each for each in known.get(seat.name, ()) if each.hand not in hands] for seat in seats}
    strange = {
        (contact.hand, name): _STRANGER * strangeness(contact, theirs)
        for contact in contacts
        for name, theirs in others.items()
    }

    def cost(picks: Sequence[Seat]) -> float:
        given = list(zip(contacts, picks, strict=True))
        looks = sum(strange[contact.hand, seat.name] for contact, seat in given)
        theirs = [[contact for contact, pick in given if pick is seat] for seat in seats]
        return looks + sum(_cost(seat, own, others[seat.name]) for seat, own in zip(seats, theirs, strict=True))

    costs = sorted(((cost(picks), picks) for picks in product(*options)), key=lambda each: each[0])
    weighed = [
        ({contact.hand: seat.name for contact, seat in zip(contacts, picks, strict=True)}, weight)
        for each, picks in costs
        if (weight := math.exp(_SHARPNESS * (costs[0][0] - each))) > _NEGLIGIBLE
    ]
    if strays := [contact.hand for contact in contacts if is_from_no_seat(contact.clock, seats)]:
        weighed += [(weighed[0][0] | dict.fromkeys(strays, seat.name), 1) for seat in seats]
    total = sum(weight for _, weight in weighed)
    return [Attribution(names, weight / total) for names, weight in weighed]


def strangeness(contact: Contact, known: Sequence[Contact]) -> float:
    """Return from 0 to 1 how unlike these hands it looks."""
    apart = sorted(unlike for each in known if (unlike := _unlikeness(contact, each)) is not None)
    return _ramp(apart[len(apart) // 3]) if apart else _UNKNOWN_STRANGENESS


def _ramp(unlike: float) -> float:
    return clamped((unlike - _ALIKE) / (_UNLIKE - _ALIKE))


def _cost(seat: Seat, contacts: Sequence[Contact], known: Sequence[Contact]) -> float:
    """Return the cost of these hands' being one seat's. An arm comes from a shoulder, or from where it came before."""
    cost = sum(_surprise(_stray_hours(each, seat, known) / _ARM_ERROR) for each in contacts)
    if len(contacts) == 2:  # near the lens they come from far apart, but their middle is still the seat
        one, other = (contact.clock for contact in contacts)
        as_pair = _surprise(hours_apart(clock_between(one, other), seat.clock) / _PAIR_ERROR)
        as_pair += _surprise(max(hours_apart(one, other) / 2 - _SHOULDER_HOURS, 0) / _SPLAY_ERROR)
        cost = min(cost, as_pair) if known else as_pair
    mates = min((_as_mates(*pair) for pair in combinations(contacts, 2)), default=0)
    return cost + mates + _THIRD_HAND * max(len(contacts) - 2, 0)


def _stray_hours(contact: Contact, seat: Seat, known: Sequence[Contact]) -> float:
    from_shoulder = max(hours_apart(contact.clock, seat.clock) - _SHOULDER_HOURS, 0)
    return min([from_shoulder, *(hours_apart(contact.clock, each.clock) for each in known)])


def _surprise(errors: float) -> float:
    return 4 * math.log(1 + errors**2 / 8)


def _as_mates(one: Contact, other: Contact) -> float:
    """Return the cost of their being one player's. A player's two hands look alike, and seldom lie on each other."""
    unlike = _unlikeness(one, other)
    looks = -_UNSEEN_MATES if unlike is None else -_MATES + _NO_MATES * _ramp(unlike)
    return looks + _STACKED_MATES * (math.dist(one.at, other.at) < _STACKED_WIDTHS * one.width_px)


def _unlikeness(one: Contact, other: Contact) -> float | None:
    def apart(a: LogColour, b: LogColour) -> float:
        light = fmean(a) - fmean(b)  # differs across a table, so hue counts for more
        return abs(light) + _HUE_WEIGHT * math.dist(a, [level + light for level in b])

    parts = [apart(a, b) for a, b in zip(one.appearance, other.appearance, strict=False) if a and b]
    return fmean(parts) if parts else None


def side_name(clock: float) -> str:
    """Return the name of a player who has given none, by their side of the picture."""
    return _COMPASS[round(clock / 1.5) % len(_COMPASS)]


def _by_side(contacts: Sequence[Contact]) -> dict[int, str]:
    names: dict[int, str] = {}
    for player in _paired(contacts):
        name = side_name(clock_between(player[0].clock, player[-1].clock))
        name += " 2" * (name in names.values())
        names |= {contact.hand: name for contact in player}
    return names


def _paired(contacts: Sequence[Contact]) -> Iterator[tuple[Contact, ...]]:
    alone = list(contacts)
    for one, other in sorted(
        combinations(contacts, 2), key=lambda pair: _as_mates(*pair) + hours_apart(pair[0].clock, pair[1].clock)
    ):
        mates = hours_apart(one.clock, other.clock) < _ONE_PLAYER_HOURS and _as_mates(one, other) < 0
        if mates and one in alone and other in alone:
            alone = [contact for contact in alone if contact not in (one, other)]
            yield one, other
    yield from ((contact,) for contact in alone)
