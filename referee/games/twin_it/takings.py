"""Lets the table confirm a slap: who took the cards, and where they ended up (T3, T5, T7, T10).

A loose card leaves the table only when it is won, so that also reveals a claim that was missed.
"""

from collections import deque
from collections.abc import Iterator, Sequence

from referee.core.calls import Call, Verdict
from referee.games.twin_it.cards import Place
from referee.games.twin_it.departures import Departure, DepartureDetector, Stay
from referee.games.twin_it.evidence import Taking, TakingEvidence, are_mates
from referee.games.twin_it.roles import CardRoles
from referee.observation.hands import Contact
from referee.observation.layout import Card

_SETTLED_S = 2.0  # after a card has gone, for it to be laid down elsewhere; longer leaves the score behind
_HIDDEN_S = 6.0  # for which its twin is waited for while a hand hides it
_ANOTHER_CLAIM_S = 3.0  # a slap so long after a mistake is no part of it; shorter takes its own hands for one
_MOST_AT_ONCE = 5  # loose cards that may leave in play; fewer takes a chain of claims for tidying up
_KEPT_CALLS = 30
_RECENT_S = 15.0  # a call on the same design is about these cards, wherever they lay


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
        return all(any(stay.came_s < call.time_s and stay.is_at(race.card) for stay in stays) for race in call.races)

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
            evidence = TakingEvidence(group, call, roles, self._detector.stays.values(), self._open)
            if evidence.gone and call not in self.explained:
                self.explained += [call] if call else []
                is_late = call and now_s > call.time_s + _RECENT_S + _HIDDEN_S  # anybody may put away cards left lying
                if not is_late and (taking := evidence.taking()):
                    self.winnings |= {card: taking.side for card in evidence.laid_before(taking.side) if taking.side}
                    yield taking

    def _group_of(self, first: Departure, calls: Sequence[Call]) -> tuple[list[Departure], Call | None]:
        """Return the cards that left with one, their twins among them, and the call that was made on any."""
        call = self._call_on([first], calls)
        partners = [each for each in self._open if each is first or _are_partners(first, each, call)]
        group = [each for each in self._open if any(each.stay.is_same(other.stay) for other in partners)]
        return group, call or self._call_on(group, calls)

    def _call_on(self, departures: Sequence[Departure], calls: Sequence[Call]) -> Call | None:
        return next((call for call in reversed(calls) if any(self._is_about(call, each) for each in departures)), None)

    def _is_about(self, call: Call, departure: Departure) -> bool:
        stay = departure.stay
        since_s = departure.gone_s - call.time_s
        if call in self.explained:  # its cards may be put down on their way, and a robbed pair's lower card may follow
            is_robbed = any(stay.is_at(race.card) for race in call.races) and stay.came_s > call.time_s
            return (call.topic == stay.design if stay.is_free else is_robbed) and since_s < _HIDDEN_S
        if call.verdict == Verdict.MISTAKE and any(_is_after(call, contact) for contact in departure.holders):
            return False
        recent = since_s < (_HIDDEN_S if call.verdict == Verdict.MISTAKE else _RECENT_S)
        slapped = stay.was_slapped(call) and (recent or call.verdict == Verdict.WON)
        return since_s > 0 and (slapped or (recent and call.topic == stay.design))


def _is_after(call: Call, contact: Contact) -> bool:
    return contact.is_slap and contact.landed_s > call.time_s + _ANOTHER_CLAIM_S


def _is_partner(first: Departure, stay: Stay, call: Call | None) -> bool:
    return first.stay.is_same(stay) or bool(call and stay.was_slapped(call))


def _are_partners(first: Departure, other: Departure, call: Call | None) -> bool:
    takers = first.holders[:1] + other.holders[:1]
    return _is_partner(first, other.stay, call) or (call is None and len(takers) > 1 and are_mates(*takers))
