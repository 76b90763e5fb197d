"""Whose hands they are: from where each arm comes from, and which look alike. `owner_odds.py` weighs the cues."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product
from statistics import fmean

from referee.core.cues import Cues, log_odds, ramp
from referee.core.messages import default_name
from referee.core.seats import Seat, clock_between, hours_ahead, hours_apart, is_from_no_seat
from referee.observation.hands import Contact, LogColour
from referee.slaps.owner_odds import OWNER_ODDS

# These only shape the cues. After any change, fit the odds again.
_SHOULDER_HOURS = 0.55  # from a seat to either of its arms
_ARM_ERROR = 0.28  # in hours, of one arm
_PAIR_ERROR = 0.4  # and of the middle of two
_NARROW_HOURS = 0.7  # between two arms, under which they seem to have one shoulder
_STACKED_WIDTHS = 0.5  # between two hands that lie on each other
_HUE_WEIGHT = 3  # against lightness, which a shadow changes
_UNLIKE = 0.2, 1.0  # of `_unlikeness`: up to which two hands are surely alike, and from which they surely differ
_UNKNOWN_STRANGENESS = 0.3  # where there is nothing to compare

_PLAINLY_HOURS = 0.8  # by which an earlier hand must be nearer to one seat; lower learns wrong looks
_KNOWN_HANDS = 8  # for each seat; higher is slower to follow a change of light
_MOST_REMEMBERED = 120  # hands
_NEGLIGIBLE = 0.002  # as likely as the best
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
    cues: tuple[Cues, ...] = ()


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

    @cache
    def as_own(seat: Seat, *indices: int) -> tuple[list[Cues], float]:
        cues = list(_of_seat(seat, [contacts[index] for index in indices], others[seat.name]))
        return cues, log_odds(cues, OWNER_ODDS)

    def weighed(picks: Sequence[Seat]) -> Attribution:
        parts = [as_own(seat, *(index for index, pick in enumerate(picks) if pick is seat)) for seat in seats]
        names = {contact.hand: seat.name for contact, seat in zip(contacts, picks, strict=True)}
        cues = tuple(each for cues, _ in parts for each in cues)
        return Attribution(names, math.exp(sum(odds for _, odds in parts)), cues)

    best, *rest = sorted(map(weighed, product(*options)), key=lambda way: -way.chance)
    ways = [best, *(way for way in rest if way.chance > _NEGLIGIBLE * best.chance)]
    if strays := [contact.hand for contact in contacts if is_from_no_seat(contact.clock, seats)]:
        ways += [replace(best, names=best.names | dict.fromkeys(strays, seat.name)) for seat in seats]
    total = sum(way.chance for way in ways)
    return [replace(way, chance=way.chance / total) for way in ways]


def strangeness(contact: Contact, known: Sequence[Contact]) -> float:
    """Return from 0 to 1 how unlike these hands it looks."""
    apart = sorted(unlike for each in known if (unlike := _unlikeness(contact, each)) is not None)
    return ramp(apart[len(apart) // 3], *_UNLIKE) if apart else _UNKNOWN_STRANGENESS


def _of_seat(seat: Seat, contacts: Sequence[Contact], known: Sequence[Contact]) -> Iterator[Cues]:
    """Yield the cues on these hands' being one seat's. An arm comes from a shoulder, or from where it came before."""
    for contact in contacts:
        from_shoulder = max(hours_apart(contact.clock, seat.clock) - _SHOULDER_HOURS, 0)
        stray_hours = min([from_shoulder, *(hours_apart(contact.clock, each.clock) for each in known)])
        yield {
            "comes from elsewhere": _surprise(stray_hours / _ARM_ERROR),
            "unlike their earlier hands": strangeness(contact, known),
        }
    if len(contacts) > 1:  # near the lens two arms come from far apart, but their middle is still the seat
        one, other = max(combinations(contacts, 2), key=lambda pair: _odds_of_mates(*pair))
        middle = clock_between(one.clock, other.clock)
        lately = fmean(hours_ahead(each.clock, seat.clock) for each in known) if known else 0
        off_hours = min(hours_apart(middle, seat.clock), hours_apart(middle, seat.clock + lately))
        yield _of_mates(one, other) | {
            "from its mate's shoulder": ramp(hours_apart(one.clock, other.clock), _NARROW_HOURS, 0),
            "centred elsewhere with its mate": _surprise(off_hours / _PAIR_ERROR),
        }
        for third in (each for each in contacts if each is not one and each is not other):
            yield {"a third hand": 1, "unlike its mate": strangeness(third, (one, other))}


def _surprise(errors: float) -> float:
    return math.log(1 + errors**2 / 8)


def _of_mates(one: Contact, other: Contact) -> Cues:
    is_stacked = math.dist(one.at, other.at) < _STACKED_WIDTHS * one.width_px
    return {"a mate": 1, "unlike its mate": strangeness(one, [other]), "on its mate": is_stacked}


def _odds_of_mates(one: Contact, other: Contact) -> float:
    return log_odds([_of_mates(one, other)], OWNER_ODDS)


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
        combinations(contacts, 2), key=lambda pair: hours_apart(pair[0].clock, pair[1].clock) - _odds_of_mates(*pair)
    ):
        mates = hours_apart(one.clock, other.clock) < _ONE_PLAYER_HOURS and _odds_of_mates(one, other) > 0
        if mates and one in alone and other in alone:
            alone = [contact for contact in alone if contact not in (one, other)]
            yield one, other
    yield from ((contact,) for contact in alone)
