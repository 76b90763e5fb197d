"""Who was first, in any slap game: Snap, Halli Galli, Jungle Speed. It knows no rules, and only counts races won."""

import math
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from referee.core.calls import Call, Choice, Race, Verdict
from referee.core.game import Game, Illegal
from referee.core.messages import Message
from referee.core.observer import Findings, Observer
from referee.core.seats import Seat
from referee.observation.hands import SLAP_SPEED, Contact
from referee.observation.layout import Card, Point
from referee.observation.observation import Need
from referee.observation.table import SlapEvent, TableState
from referee.slaps import holds, latecomers, order, places
from referee.slaps.owners import HandMemory, whose
from referee.slaps.racers import Racer, recognised

ANY_GAME = "any"
"""What stands for a game's name where only races are called."""
_COLLECTING_S = 3.0  # for this long the hands of a race are busy with its cards; higher misses a quick second race
_APART = 1.2  # hand widths between twins that are two places whoever holds them; lower splits a pile's top two cards
_BOTH_S = 0.35  # between the slaps on two twins; higher takes two turns for a claim
_EARLIER_CALLS = 4

_Places = list[tuple[Card, list[Contact]]]


class RaceObserver(Observer):
    """Calls the races for one place, or for two twins at once, and keeps their tally."""

    needs = Need.SLAPS
    lasting = True

    def __init__(self) -> None:
        self.mark: Point | None = None
        """The only place that counts, in shares of the picture."""
        self._racers: list[Racer] = []
        self._hands = HandMemory()
        self._wins = Counter[str]()
        self._calls: deque[Call] = deque(maxlen=_EARLIER_CALLS)
        self._counted: dict[float, tuple[list[str], str | None]] = {}
        """By the time of each call: who took part, and who has its point."""

    @property
    def racers(self) -> list[Seat]:
        """The players who have raced with no seats given, in the order in which they were met."""
        return [racer.seat for racer in self._racers]

    def tally(self, seats: Sequence[Seat] = ()) -> dict[str, int]:
        """Return how many races each has won."""
        return {seat.name: self._wins[seat.name] for seat in seats or self.racers}

    def adjust(self, name: str, points: int) -> None:
        """Change a player's tally, but not to below nought. Raises `Illegal`."""
        if name not in self.tally():
            raise Illegal(Message("{name} has not been in a race.", name=name))
        self._wins[name] = max(self._wins[name] + points, 0)

    def decide(self, call_s: float, choice: int) -> None:
        """Move a call's point as one of its `choices` says. A call from before the tally has none."""
        if call_s not in self._counted:
            return
        names, holder = self._counted[call_s]
        winner = [*names, None][choice]
        if holder:
            self._wins[holder] = max(self._wins[holder] - 1, 0)
        self._count(call_s, names, winner)

    def update(self, table: TableState, game: Game | None, seats: Sequence[Seat]) -> Findings:
        if table.time_s < self.table.time_s:  # a new source, whose times and hands begin again
            self._calls.clear()
        self._remember(table, seats)
        self._hands.update(table.contacts)
        return Findings()

    def rule_on(self, slap: SlapEvent, game: Game | None, seats: Sequence[Seat]) -> Call | None:
        slap = replace(slap, contacts=tuple(_hasty_if_unseen(each, slap) for each in slap.contacts))
        slap = holds.without_passers(slap)
        slap = replace(slap, contacts=tuple(filter(self._is_new, slap.contacts)))
        layout = slap.table.layout
        mark = self.mark and (self.mark[0] * layout.width, self.mark[1] * layout.height)
        crowds = [(places.square_under(crowd), crowd) for crowd in places.crowds(slap.contacts, mark)][:2]
        on_twins = [] if mark else _on_twins(slap)
        names, racers = self._name(on_twins or crowds, seats, slap)
        races = tuple(order.race_on(card, held, names, slap.frame_s) for card, held in on_twins or crowds)
        if not (races := races if on_twins else tuple(race for race in races if race.rival)):
            return None
        self._racers = racers
        call = _call_on(races, slap)
        # Whoever decides may have had a hand that was never seen.
        players = list(dict.fromkeys([*(name for race in races for name, _ in race.hands), *self.tally(seats)]))
        self._count(call.time_s, players, call.player)
        self._calls.append(call)
        choices = (Choice(Message("{name} was first", name=name)) for name in players)
        return replace(call, choices=(*choices, Choice(Message("Nobody wins it"))))

    def describe(self, slap: SlapEvent, game: Game | None, seats: Sequence[Seat]) -> Call:
        busiest = holds.busiest_places(slap)
        names, _ = self._name(busiest, seats, slap)
        races = tuple(order.race_on(card, held, names, slap.frame_s) for card, held in busiest)
        headline = Message("I saw no race here.")
        reason = Message("Step through it, and decide.")
        return Call(None, None, order.first_landing_s(races, slap.table), headline, reason, races, ())

    def _name(self, raced: _Places, seats: Sequence[Seat], slap: SlapEvent) -> tuple[Mapping[int, str], list[Racer]]:
        if seats:
            return whose([contact for _, held in raced for contact in held], seats, self._hands.known(seats)), []
        return recognised([held for _, held in raced], self._racers)

    def _is_new(self, contact: Contact) -> bool:
        """Return whether it has no part in a race that has been called."""
        for call in self._calls:
            busy = any(each.hand == contact.hand for each in call.contacts)
            within_s = _COLLECTING_S if busy else latecomers.ONE_SCRAMBLE_S
            if -places.AT_ONCE_S < contact.landed_s - call.time_s < within_s:
                return False
        return True

    def _count(self, call_s: float, names: list[str], winner: str | None) -> None:
        self._counted[call_s] = names, winner
        if winner:
            self._wins[winner] += 1


def _hasty_if_unseen(contact: Contact, slap: SlapEvent) -> Contact:
    """Return a hand that came during a gap in the frames as a slap, since it may have been one."""
    unseen = order.may_follow_an_unseen_hand(contact, slap) and not contact.is_slap
    return replace(contact, speed=2 * SLAP_SPEED, outward=True) if unseen else contact


def _on_twins(slap: SlapEvent) -> _Places:
    """Return two twins that were slapped at once, each with its hands. Those need no rival.

    The backs of two piles are twins too, but hands that fetch cards from those come in turn and do not stay.
    """
    for pair in map(slap.cards, slap.table.layout.groups):
        held = holds.on_each(slap.contacts, pair)
        slaps = [[contact for contact in contacts if contact.is_slap and contact.lifted_s is None] for contacts in held]
        at_once = (two for two in product(*slaps) if abs(two[0].landed_s - two[1].landed_s) < _BOTH_S)
        if held and any(places.in_a_hurry(*two) and places.stayed(*two) for two in at_once):
            apart = pair[0].distance_px(pair[1]) > _APART * held[0][0].width_px
            if apart or any(holds.from_one_side(*two) for two in product(*held)):
                return list(zip(pair, held, strict=True))
    return []


def _unseen(races: Sequence[Race], slap: SlapEvent) -> Message | None:
    """Return why the first hand may have been missed, if it may."""
    if any(order.may_follow_an_unseen_hand(race.hands[0][1], slap) for race in races):
        return Message("Some frames were lost just then. Watch the replay and decide.")
    raced = [contact for race in races for _, contact in race.hands]
    if places.may_lack_a_hand(raced, slap.contacts):
        return order.LOST_SIGHT
    return None


def _call_on(races: tuple[Race, ...], slap: SlapEvent) -> Call:
    firsts = {race.hands[0][0] for race in races}
    verdict = Verdict.TOO_CLOSE
    winner = None
    if unseen := _unseen(races, slap):
        headline = Message("I cannot tell who was first")
        reason = unseen
        races = tuple(replace(race, sure=False) for race in races)
    elif not all(race.sure for race in races):
        headline = Message("Too close to call!")
        reason = order.doubt_about(races)
    elif len(firsts) > 1:
        verdict = Verdict.SPLIT
        headline = Message("One card each!")
        reason = Message("Each of two players was first on one of the two places.")
    else:
        verdict = Verdict.WON
        (winner,) = firsts
        headline = Message("{name} was first!", name=winner)
        reason = _lead(races)
    return Call(verdict, winner, order.first_landing_s(races, slap.table), headline, reason, races, ())


def _lead(races: Sequence[Race]) -> Message:
    """Return by how much the narrowest of the races was won."""
    if not (first_two := [(race.hands[0][1], race.rival) for race in races if race.rival]):
        return Message("The two cards are twins.")
    first, second = min(first_two, key=lambda two: two[1].landed_s - two[0].landed_s)
    gap_ms = round((second.landed_s - first.landed_s) * 1000)
    error_ms = round(math.hypot(first.error_s, second.error_s) * 1000)
    if gap_ms <= error_ms:
        return Message("That hand lies under the other.")
    return Message("That hand won by {gap} milliseconds, give or take {error}.", gap=gap_ms, error=error_ms)
