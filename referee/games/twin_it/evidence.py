"""Says who has some cards that left their places together, from the hands on them and from where they now lie."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from referee.core.calls import Call, Race, Verdict
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.departures import Departure, Stay
from referee.games.twin_it.roles import CardRoles
from referee.observation.hands import Contact
from referee.observation.layout import Card
from referee.slaps import holds
from referee.slaps.latecomers import ONE_SCRAMBLE_S
from referee.slaps.owners import attributions

_TURNED_S = 1.2  # a card that shows so soon in another's place is its back; longer takes the next flip for that
_LAST_BY_S = 0.06  # a hand that stays so much longer than its rival has the card; lower mistakes the two
_SURE_SIDE = 0.8  # the chance that a hand is one side's; lower credits a neighbour
_AT_ONCE_S = 0.45  # between the landings of two hands that take a pair unseen; higher counts tidying
_RESTING_S = 3.0  # a hand that lay so long by a card did not grab it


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
    robbed: TwinCard | None = None
    """The won pair that they now make a treble with."""


class TakingEvidence:
    """The evidence on some cards that left together."""

    def __init__(
        self,
        group: Sequence[Departure],
        call: Call | None,
        roles: CardRoles,
        stays: Iterable[Stay],
        later: Iterable[Departure],
    ) -> None:
        """`stays` are those on the table now, and `later` the other cards that have left."""
        self._roles = roles
        self._call = call
        since_s = min(each.stay.seen_s for each in group)
        self._arrivals = [stay for stay in stays if stay.came_s > since_s]
        self._passing = [each.stay for each in later if each.stay.came_s > since_s]
        self.gone = [each for each in group if not any(_is_put_back(each, stay) for stay in self._arrivals)]
        free = [each for each in self.gone if each.stay.is_free]
        if call:  # a third copy is only turned over (T12), and the hands may have disturbed a won set
            claimed = [each for each in free if each.stay.was_slapped(call)]
        else:
            claimed = [each for each in free if each.stay.design and each.stay.design == free[0].stay.design]
        self.gone = claimed if len(claimed) > 1 else self.gone
        self._free = [each for each in self.gone if each.stay.is_free]
        self._loose = [each for each in self._free if each.stay.role.place != Place.PILE]

    def taking(self) -> Taking | None:
        """Return what became of the cards, if they were claimed and that can be told."""
        called = self._call is not None and self._call.verdict != Verdict.MISTAKE
        twins = len(self.gone) > 1 and len({each.stay.design for each in self.gone} - {None}) == 1
        if not (
            called
            or (twins and self._free)
            or self._was_grabbed()
            or self._was_slapped_away()
            or self._were_raced_for()
        ):
            return None
        if not called and any(stay.card.id in won.cards for won in self._roles.stolen for stay in self._arrivals):
            return None  # the treble shows, and is counted as one
        laid = [stay.card for stay in self._arrivals if self._is_one_of_them(stay)]
        holder = self._last_holder()
        if not (side := self._keeper(laid, holder)):
            if self._were_turned():  # one card alone may be an unknown pile's, or misread
                return self._as_taking(None) if called and len(self.gone) > 1 else None
            if self._is_upheld():
                return None
            side = (holder or self._stacker()) if called or len(laid) < len(self.gone) else None
        owners = {self._roles.side_of(each.stay.role.owner or "") for each in self.gone}
        if not self._free and (side in owners or (called and not laid)):
            return None  # a won pair was only hidden or straightened
        return self._as_taking(side) if side else None

    def _keeper(self, laid: Sequence[Card], holder: str | None) -> str | None:
        """Return the one side in whose area cards were laid. Where areas overlap or end, the hands say whose it is."""
        roles = self._roles
        likely = holder or roles.side_of((self._call and self._call.player) or "")
        areas = [likely if roles.is_in_area(card, likely) else roles.area_of(card) for card in laid]
        if len(sides := set(areas) - {None}) != 1:
            return None
        return holder if holder and 2 * areas.count(None) >= len(areas) else sides.pop()

    def _is_upheld(self) -> bool:
        """Return whether a sure call stands against the hands alone.

        A split does once a card shows on the table. A win does if its player was not seen to let go of a loose card.
        """
        call = self._call
        if call and call.verdict == Verdict.SPLIT:
            return any(stay.role.place == Place.TABLE for stay in self._arrivals)
        hands = (contact for each in self._loose for contact in each.holders)
        winner = self._roles.side_of(call.player) if call and call.player and call.verdict == Verdict.WON else None
        return bool(winner and self._loose) and winner not in map(self._side_of, hands)

    def _stacker(self) -> str | None:
        """Return the one side whose winnings have just got a new top card, though its face may be unknown."""
        sides = {stay.role.owner for stay in self._arrivals if not stay.is_free and self._came_at_once(stay)}
        return sides.pop() if len(sides) == 1 else None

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
        there = [stay for stay in self._arrivals if self._roles.is_in_area(stay.card, side)]
        at_once = (stay for stay in there if stay.role.place != Place.PILE and self._came_at_once(stay))
        return [stay.card for stay in [*filter(self._is_one_of_them, there)] or at_once]

    def _came_at_once(self, stay: Stay) -> bool:
        return stay.came_s < max(each.gone_s for each in self.gone) + _TURNED_S

    def _were_turned(self) -> bool:
        """Return whether the loose cards show other faces. From piles, they are turned onto the table (T10)."""
        if len(self._free) < len(self.gone):
            return False  # a won pair would have stayed
        if (call := self._call) and call.verdict == Verdict.WON and len(call.contacts) == 2:
            return False  # nobody was there to split them with
        if not self._loose:
            return sum(stay.role.place == Place.TABLE for stay in self._arrivals) >= len(self._free) > 1
        return all(
            any(stay.is_at(each.stay.card) and self._came_at_once(stay) for stay in self._arrivals)
            for each in self._loose
        )

    def _is_one_of_them(self, stay: Stay) -> bool:
        return stay.role.place != Place.PILE and any(stay.is_same(each.stay) for each in self.gone)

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

        Cards also leave piles to be flipped, and a player's area to be given up, so there the hand must have slapped.
        """
        laid = self._arrivals + self._passing
        flipped = any(stay.role.place == Place.TABLE and self._came_at_once(stay) for stay in laid)
        if flipped and [each.stay.role.place for each in self.gone] == [Place.PILE]:
            return False
        for each in self.gone:
            side = self._taker(each)
            owner = each.stay.role.owner
            own = side == (self._roles.side_of(owner) if owner else self._roles.area_of(each.stay.card))
            if side is None or (own and owner and (flipped or not each.stay.is_free)):
                continue
            is_anyones = each in self._loose and not own
            for held, other in product(each.holders, self._roles.table.contacts):
                meant = is_anyones or (held.is_slap and (_left_at_once(held, other) or not own))
                meant &= held.seen_s - held.landed_s < _RESTING_S
                if meant and are_mates(held, other) and self._side_of(held) == self._side_of(other) == side:
                    return True
        return False

    def _were_raced_for(self) -> bool:
        """Return whether hands lay on each other on two of the cards."""
        return sum(any(_are_rivals(*two) for two in combinations(each.holders, 2)) for each in self.gone) > 1

    def _was_slapped_away(self) -> bool:
        """Return whether a loose card was slapped, and now lies before a player."""
        areas = [self._roles.area_of(stay.card) for stay in self._arrivals if self._is_one_of_them(stay)]
        slapped = any(contact.is_slap for each in self._loose for contact in each.holders)
        return slapped and bool(areas) and all(areas) and not any(self._roles.area_of(e.stay.card) for e in self._loose)

    def _as_taking(self, side: str | None) -> Taking:
        gone = sorted(self.gone, key=lambda each: each.stay.is_free)
        two = gone[:1] + [each for each in gone[1:] if each.stay.is_free][-1:]
        races = tuple(
            Race(each.stay.card, ((side, _claiming(own)),))
            for each in two
            if side and (own := [contact for contact in each.holders if self._side_of(contact) == side])
        )
        return Taking(side, tuple(each.stay for each in two), races, self._call, self._robbed())

    def _robbed(self) -> TwinCard | None:
        """Return the pair that was stolen, if a treble has just been laid: a design has only three cards."""
        roles = self._roles
        laid = {stay.card.id for stay in self._arrivals if self._is_one_of_them(stay) or self._is_slapped_card(stay)}
        if not (treble := next((won for won in roles.sets if len(won.cards) > 2 and laid & {*won.cards}), None)):
            return None
        areas = (roles.area_of(each.stay.card) for each in self.gone if each.stay.role.place != Place.PILE)
        owner = next(filter(None, areas), None)
        booked = roles.booked(treble.design)
        is_new = booked is None or booked.owner == treble.in_area_of != owner  # the call may have booked it
        return TwinCard(Place.WON, owner) if owner and is_new else booked

    def _is_slapped_card(self, stay: Stay) -> bool:
        return self._call is not None and any(race.card.id == stay.card.id for race in self._call.races)


def _last_on(departure: Departure) -> list[Contact]:
    return [each for each in departure.holders if each.seen_s > departure.holders[0].seen_s - _LAST_BY_S]


def _claiming(contacts: Sequence[Contact]) -> Contact:
    """Return the first landing of the last scramble. An earlier one may have been on the card beside it."""
    slaps = [each for each in contacts if each.is_slap] or contacts
    since_s = max(each.landed_s for each in slaps) - ONE_SCRAMBLE_S
    return min((each for each in slaps if each.landed_s > since_s), key=lambda each: each.landed_s)


def _is_put_back(departure: Departure, stay: Stay) -> bool:
    """Return whether it lies there again, or was a misreading of a pile, which never shows an older card again."""
    gone = departure.stay
    is_older = gone.role.place == Place.PILE and stay.card.id < gone.card.id
    return stay.is_at(gone.card) and (stay.is_same(gone) or is_older)


def _left_at_once(one: Contact, other: Contact) -> bool:
    return other.is_slap and (one.is_firm or other.is_firm) and abs(one.seen_s - other.seen_s) < _AT_ONCE_S


def _slapped_at_once(one: Contact, other: Contact) -> bool:
    """Return whether two hands landed and lay together, and at least one of them slapped."""
    at_once = abs(one.landed_s - other.landed_s) < _AT_ONCE_S
    return at_once and holds.together(one, other) and (one.is_slap or other.is_slap)


def _are_rivals(one: Contact, other: Contact) -> bool:
    return one.hand != other.hand and _slapped_at_once(one, other)


def are_mates(one: Contact, other: Contact) -> bool:
    """Return whether two hands reached out at once to two places."""
    return other.outward and not holds.near(one, other) and _slapped_at_once(one, other)
