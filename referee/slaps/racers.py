"""Players who have given no names or seats, and are known from race to race by their arms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from statistics import fmean

from referee.core.seats import Seat, hours_ahead, hours_apart
from referee.observation.hands import Contact
from referee.slaps import owners

_SAME_PLAYER_HOURS = 2.2  # from a player's usual side, for an arm that looks like theirs; higher joins neighbours
_STRANGER_HOURS = 1.0  # less than that for one that does not; higher splits a player when the light changes
_ONE_SIDE_HOURS = 1.0  # two hands on one place are one player's only within this; higher joins neighbours
_BOTH_HANDS_HOURS = 1.5  # the same, for two that land together
_UNLIKE_HOURS = 0.6  # less than either, for two that look unlike; higher parts a player's hands in uneven light
_BOTH_HANDS_S = 0.08
_SHOULDER_HOURS = 1.15  # by which one arm may miss the middle of its player's side; higher names no corners
_KEPT_HANDS = 8  # higher is slower to follow a player who shifts along the table


@dataclass(frozen=True)
class Racer:
    """A player, by the side and the whole hour from which they first reached in."""

    seat: Seat
    hands: tuple[Contact, ...] = ()
    """Their latest."""

    def misfit_hours(self, contact: Contact) -> float:
        """Return how far an arm comes from their side, and more if it looks unlike theirs."""
        offset = fmean(hours_ahead(each.clock, contact.clock) for each in self.hands)
        return abs(offset) + _STRANGER_HOURS * owners.strangeness(contact, self.hands)


def recognised(crowds: Sequence[Sequence[Contact]], known: Sequence[Racer]) -> tuple[dict[int, str], list[Racer]]:
    """Return each hand's player, and the players with these hands and any newcomers. A crowd is on one place."""
    racers = {racer.seat.name: racer for racer in known}
    names: dict[int, str] = {}
    crowd_of = {contact.hand: crowd for crowd in crowds for contact in crowd}
    for contact in sorted(
        chain(*crowds), key=lambda each: min((racer.misfit_hours(each) for racer in known), default=0)
    ):
        rivals = {
            names[each.hand] for each in crowd_of[contact.hand] if each.hand in names and _are_rivals(each, contact)
        }
        misfits = {name: racer.misfit_hours(contact) for name, racer in racers.items() if name not in rivals}
        if misfits and min(misfits.values()) < _SAME_PLAYER_HOURS:
            racer = racers[min(misfits, key=misfits.__getitem__)]
        else:
            racer = Racer(_free_seat(contact.clock, [each.seat for each in racers.values()]))
        racers[racer.seat.name] = replace(racer, hands=(*racer.hands, contact)[-_KEPT_HANDS:])
        names[contact.hand] = racer.seat.name
    return names, list(racers.values())


def _are_rivals(one: Contact, other: Contact) -> bool:
    """Return whether two hands on one place are two players'."""
    both_hands = abs(one.landed_s - other.landed_s) < _BOTH_HANDS_S
    apart_hours = hours_apart(one.clock, other.clock) + _UNLIKE_HOURS * owners.strangeness(one, [other])
    return apart_hours > (_BOTH_HANDS_HOURS if both_hands else _ONE_SIDE_HOURS)


def _free_seat(clock: float, taken: Sequence[Seat]) -> Seat:
    side = owners.side_name(clock)
    main = 3 * round(clock / 3)
    plain = [owners.side_name(main)] if hours_apart(main, clock) < _SHOULDER_HOURS else []
    names = chain(plain, [side], (f"{side} {number}" for number in count(2)))
    hour = min(range(1, 13), key=lambda each: (any(seat.clock == each for seat in taken), hours_apart(each, clock)))
    return Seat(next(name for name in names if all(seat.name != name for seat in taken)), hour)
