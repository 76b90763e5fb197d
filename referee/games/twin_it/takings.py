"""Lets the table confirm a slap: who took the cards, and where they ended up (T3, T5, T7, T10).

A loose card leaves the table only when it is won, so that also reveals a claim that was missed.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from referee.core.calls import Call, Race, Verdict
from referee.games.twin_it.cards import Place
from referee.games.twin_it.departures import SAME_PLACE, Departure, DepartureDetector, Stay
from referee.games.twin_it.roles import CardRoles
from referee.observation.hands import Contact
from referee.observation.layout import Card
from referee.slaps import holds
from referee.slaps.owners import attributions

_SETTLED_S = 2.0  # after a card has gone, for it to be laid down elsewhere; longer leaves the score behind
_HIDDEN_S = 6.0  # for which its twin is waited for while a hand hides it
_TURNED_S = 1.2  # a card that shows so soon in another's place is its back; longer takes the next flip for that
_LAST_BY_S = 0.06  # a hand that stays so much longer than its rival has the card; lower mistakes the two
_SURE_SIDE = 0.8  # the chance that a hand is one side's; lower credits a neighbour
_AT_ONCE_S = 0.45  # between the landings of two hands that take a pair unseen; higher counts tidying
_READ_S = 0.4  # a card that was first read so soon after a slap was under it; longer takes in a pile's next card
_MOST_AT_ONCE = 5  # loose cards that may leave in play; fewer takes a chain of claims for tidying up
_KEPT_CALLS = 30
_RECENT_S = 15.0  # a call on the same design is about these cards, wherever they lay


@dataclass(frozen=True)
class Taking:
    """What became of two cards."""

    side: str | None
    """Who has them. None if they were turned over."""
    stays: tuple[Stay, ...]
    """Where they lay, as far as that was seen."""
    races: tuple[Race, ...]
    """The hands that took them."""
    call: Call | None
    """The one that was made on them."""


class TakingDetector:
    """Explains the cards that leave their places."""

    def __init__(self) -> None:
        self._detector = DepartureDetector()
        self._open: list[Departure] = []
        self._swept_s = -_SETTLED_S
        """When the table was last being cleared or rearranged, which wins nothing."""
        self.winnings: dict[Card, str] = {}
        """See `CardRoles.winnings`."""
        self.explained: deque[Call] = deque(maxlen=_KEPT_CALLS)
        """The calls whose cards have left. They are not confirmed again."""

    @property
    def is_settled(self) -> bool:
        """Whether every card that has left is explained."""
        return all(each.stay.role.place == Place.PILE and not each.stay.design for each in self._open)

    def is_untouched(self, call: Call) -> bool:
        """Return whether the cards of a call lie where they did when it was made."""
        stays = self._detector.stays.values()
        return all(any(stay.came_s < call.time_s and _is_at(stay, race.card) for stay in stays) for race in call.races)

    def update(self, roles: CardRoles, calls: Sequence[Call]) -> Iterator[Taking]:
        """Yield each taking once, when the table has settled after it. `calls` are the latest, oldest first."""
        departures = self._detector.update(roles)
        if departures and roles.table.time_s < self._swept_s + _SETTLED_S:
            self._swept_s = roles.table.time_s
        else:
            self._open += departures
        now_s = roles.table.time_s
        if sum(each.stay.role.place == Place.TABLE for each in self._open) > _MOST_AT_ONCE:
            self._open = []
            self._swept_s = now_s
        for first in [each for each in self._open if now_s - each.gone_s >= _SETTLED_S]:
            if first not in self._open:
                continue
            group, call = self._group_of(first, calls)
            hidden = (stay for card, stay in self._detector.stays.items() if card in roles.table.hidden)
            waiting = (
                any(_is_partner(first, stay, call) for stay in hidden) or now_s - group[-1].gone_s < _SETTLED_S / 2
            )
            if waiting and now_s - first.gone_s < _HIDDEN_S:
                continue
            self._open = [each for each in self._open if each not in group]
            story = _Evidence(group, call, roles, self._detector.stays.values())
            if story.gone and call not in self.explained:
                self.explained += [call] if call else []
                if taking := story.taking():
                    self.winnings |= {card: taking.side for card in story.laid_before(taking.side) if taking.side}
                    yield taking

    def _group_of(self, first: Departure, calls: Sequence[Call]) -> tuple[list[Departure], Call | None]:
        """Return the cards that left with one, their twins among them, and the call that was made on any."""
        call = self._call_on([first], calls)
        partners = [each for each in self._open if each is first or _are_partners(first, each, call)]
        group = [each for each in self._open if any(_is_same(each.stay, other.stay) for other in partners)]
        return group, call or self._call_on(group, calls)

    def _call_on(self, departures: Sequence[Departure], calls: Sequence[Call]) -> Call | None:
        return next((call for call in reversed(calls) if any(self._is_about(call, each) for each in departures)), None)

    def _is_about(self, call: Call, departure: Departure) -> bool:
        stay = departure.stay
        since_s = departure.gone_s - call.time_s
        if call in self.explained:  # its cards may be put down on their way
            return stay.is_free and call.topic == stay.design and since_s < _HIDDEN_S
        recent = since_s < (_HIDDEN_S if call.verdict == Verdict.MISTAKE else _RECENT_S)
        slapped = _was_slapped(stay, call) and (recent or call.verdict == Verdict.WON)
        return since_s > 0 and (slapped or (recent and call.topic == stay.design))


class _Evidence:
    """The evidence on some cards that left together."""

    def __init__(self, group: Sequence[Departure], call: Call | None, roles: CardRoles, stays: Iterable[Stay]) -> None:
        self._roles = roles
        self._call = call
        since_s = min(each.stay.seen_s for each in group)
        self._arrivals = [stay for stay in stays if stay.came_s > since_s]
        self.gone = [each for each in group if not any(_is_back(each, stay) for stay in self._arrivals)]
        self._free = [each for each in self.gone if each.stay.is_free]
        self._loose = [each for each in self._free if each.stay.role.place != Place.PILE]

    def taking(self) -> Taking | None:
        """Return what became of the cards, if they were claimed and that can be told."""
        called = self._call is not None and self._call.verdict != Verdict.MISTAKE
        if self._call and self._roles.table.time_s > self._call.time_s + _RECENT_S + _HIDDEN_S:
            return None  # cards that were left lying may be put away by anybody
        twins = len(self.gone) > 1 and len({each.stay.design for each in self.gone} - {None}) == 1
        if not (called or (twins and self._free) or self._was_grabbed() or self._was_slapped_away()):
            return None
        areas = {self._roles.area_of(stay.card) for stay in self._arrivals if self._is_one_of_them(stay)}
        if len(areas - {None}) == 1:
            side = (areas - {None}).pop()
        elif self._were_turned():
            return self._as_taking(None) if called else None
        else:
            side = self._last_holder() if called or not areas else None
        owners = {self._roles.side_of(each.stay.role.owner or "") for each in self.gone}
        is_unmoved = not self._free and (called or side in owners)  # a won pair was only hidden or straightened
        return self._as_taking(side) if side and not is_unmoved else None

    def _last_holder(self) -> str | None:
        """Return the side whose hands were the last on the cards."""
        # Hands at the edge are often missed, and a won pair's owner may linger there: too little against a sure call.
        is_sure = self._call is not None and self._call.verdict == Verdict.WON
        telling = self._loose or [each for each in self.gone if not (is_sure or each.stay.is_free)]
        takers = {self._taker(each) for each in telling} - {None} or {self._taker(each) for each in self.gone} - {None}
        if len(takers) == 1:
            return takers.pop()
        last = [contact for each in self._free for contact in _last_on(each)]
        return self._side_of(*last) if last else None

    def laid_before(self, side: str | None) -> list[Card]:
        """Return those of the cards that now lie in a side's area."""
        there = [stay for stay in self._arrivals if self._roles.area_of(stay.card) == side]
        at_once = (stay for stay in there if stay.role.place != Place.PILE and self._came_at_once(stay))
        return [stay.card for stay in [*filter(self._is_one_of_them, there)] or at_once]

    def _came_at_once(self, stay: Stay) -> bool:
        return stay.came_s < max(each.gone_s for each in self.gone) + _TURNED_S

    def _were_turned(self) -> bool:
        """Return whether the loose cards show other faces. From piles, they are turned onto the table (T10)."""
        if len(self._free) < len(self.gone):
            return False  # a won pair would have stayed
        if not self._loose:
            return sum(stay.role.place == Place.TABLE for stay in self._arrivals) >= len(self._free) > 1
        return all(
            any(_is_at(stay, each.stay.card) and self._came_at_once(stay) for stay in self._arrivals)
            for each in self._loose
        )

    def _is_one_of_them(self, stay: Stay) -> bool:
        return stay.role.place != Place.PILE and any(_is_same(stay, each.stay) for each in self.gone)

    def _side_of(self, *contacts: Contact) -> str | None:
        """Return the one side that has these hands, unless that is in doubt. Hands that lay with them help to tell."""
        roles = self._roles
        others = (each for each in roles.table.contacts if each.outward and holds.together(each, contacts[0]))
        hands = {each.hand: each for each in (*others, *contacts)}
        chances = defaultdict[str, float](float)
        for likely in attributions([*hands.values()], roles.seats, roles.hands):
            if len(sides := {roles.side_of(likely.names[contact.hand]) for contact in contacts}) == 1:
                chances[sides.pop()] += likely.chance
        return next((side for side, chance in chances.items() if chance > _SURE_SIDE * sum(chances.values())), None)

    def _taker(self, departure: Departure) -> str | None:
        """Return the side whose hand was the last on a card."""
        sides = set(map(self._side_of, _last_on(departure)))
        return sides.pop() if len(sides) == 1 else None

    def _was_grabbed(self) -> bool:
        """Return whether a card went with one of two hands of a side that had landed together.

        Cards also leave piles to be flipped, and won sets to be given up, so there the hand must have slapped.
        """
        flipped = any(stay.role.place == Place.TABLE and self._came_at_once(stay) for stay in self._arrivals)
        for each in self.gone:
            side = self._taker(each)
            own = self._roles.side_of(each.stay.role.owner or "") == side
            if side is None or (own and (flipped or not each.stay.is_free)):
                continue
            for held, other in product(each.holders, self._roles.table.contacts):
                meant = each in self._loose or (held.is_slap and (_left_at_once(held, other) or not own))
                if meant and _are_mates(held, other) and self._side_of(held) == self._side_of(other) == side:
                    return True
        return False

    def _was_slapped_away(self) -> bool:
        """Return whether a loose card was slapped, and now lies before a player."""
        areas = [self._roles.area_of(stay.card) for stay in self._arrivals if self._is_one_of_them(stay)]
        slapped = any(contact.is_slap for each in self._loose for contact in each.holders)
        return slapped and bool(areas) and all(areas) and not any(self._roles.area_of(e.stay.card) for e in self._loose)

    def _as_taking(self, side: str | None) -> Taking:
        gone = sorted(self.gone, key=lambda each: each.stay.is_free)
        two = gone[:1] + [each for each in gone[1:] if each.stay.is_free][-1:]
        races = tuple(
            Race(each.stay.card, ((side, min(own, key=lambda contact: (not contact.is_slap, contact.landed_s))),))
            for each in two
            if side and (own := [contact for contact in each.holders if self._side_of(contact) == side])
        )
        return Taking(side, tuple(each.stay for each in two), races, self._call)


def _last_on(departure: Departure) -> list[Contact]:
    return [each for each in departure.holders if each.seen_s > departure.holders[0].seen_s - _LAST_BY_S]


def _is_at(stay: Stay, card: Card) -> bool:
    return stay.card.is_within(SAME_PLACE, card)


def _is_same(one: Stay, other: Stay) -> bool:
    """Return whether they are one card, or twins."""
    return one.card.id == other.card.id or (one.design is not None and one.design == other.design)


def _is_back(departure: Departure, stay: Stay) -> bool:
    return _is_same(stay, departure.stay) and _is_at(stay, departure.stay.card)


def _was_slapped(stay: Stay, call: Call) -> bool:
    return stay.came_s < call.time_s + _READ_S and any(_is_at(stay, race.card) for race in call.races)


def _is_partner(first: Departure, stay: Stay, call: Call | None) -> bool:
    return _is_same(first.stay, stay) or bool(call and _was_slapped(stay, call))


def _are_partners(first: Departure, other: Departure, call: Call | None) -> bool:
    takers = first.holders[:1] + other.holders[:1]
    return _is_partner(first, other.stay, call) or (call is None and len(takers) > 1 and _are_mates(*takers))


def _left_at_once(one: Contact, other: Contact) -> bool:
    return other.is_slap and abs(one.seen_s - other.seen_s) < _AT_ONCE_S


def _are_mates(one: Contact, other: Contact) -> bool:
    """Return whether two hands reached out at once to two places."""
    at_once = abs(one.landed_s - other.landed_s) < _AT_ONCE_S
    apart = holds.together(one, other) and not holds.near(one, other)
    return at_once and apart and other.outward and (one.is_slap or other.is_slap)
