"""Lets the table confirm a slap: who took the cards, and where they ended up (T3, T5, T7, T10, T11).

Every episode is weighed, called or not, so that also reveals a claim or a mistake that was missed.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.core.calls import Call, Race, Verdict
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.slap_judge import is_on_twins
from referee.games.twin_it.takings.episodes import RIVAL_S, Episode, episodes
from referee.games.twin_it.takings.evidence import TIDYING_S, Evidence, Explanation, Finding
from referee.games.twin_it.takings.history import History, Stay
from referee.games.twin_it.takings.turns import Turn, Turns
from referee.observation.layout import Card
from referee.slaps.owners import whose

_PLAIN = 0.94  # the chance of a verdict under which more evidence is waited for; higher leaves the score behind
_PLAIN_SIDE = 0.985  # the same of its side, which the next flip says most about
_SURE_SIDE = 0.6  # the chance under which the players are asked who has the cards; higher asks more, and errs less
_SURELY_NONE = 0.75  # the chance from which a call is taken back, if just one of its cards has moved on
_LAID_DOWN_S = 2.0  # after the hands have left, in which any card that comes to the winner's area is won
_SHOWN_S = 10.0  # after a claim, in which its own cards are
_MOST_AT_ONCE = 5  # loose cards that may leave in play; fewer takes a chain of claims for tidying up
_DEALT = Place.PILE, Place.FORBIDDEN
_KEPT_CALLS = 30
_KEPT_CLAIMS = 6


@dataclass(frozen=True)
class Taking:
    """What the table shows of one claim."""

    verdict: Verdict | None
    """None where a call turns out to have been on no claim."""
    side: str | None
    """Who won or erred. None for a split."""
    is_sure: bool
    """Whether it cannot well have been another side."""
    stays: tuple[Stay, ...]
    """Where the cards lay, as far as that was seen. A won one comes first."""
    races: tuple[Race, ...]
    """That side's hands on them."""
    call: Call | None
    """The one that was made at the slap."""
    robbed: TwinCard | None
    """The won pair that the cards now make a treble with."""


class TakingDetector:
    """Weighs each episode when the table has settled after it, and a doubtful one until play has gone on."""

    def __init__(self) -> None:
        self.history = History()
        self.winnings: dict[Card, str] = {}
        """See `CardRoles.winnings`."""
        self.explained: deque[Call] = deque(maxlen=_KEPT_CALLS)
        """The calls that have been weighed."""
        self.is_settled = True
        """Whether no card may be on its way."""
        self.is_in_doubt = False
        """Whether the next flip is waited for."""
        self._turns = Turns()
        self._judged: set[tuple[int, float]] = set()
        self._claims: deque[Explanation] = deque(maxlen=_KEPT_CLAIMS)

    def is_untouched(self, call: Call) -> bool:
        """Return whether the cards of a call lie where they did when it was made."""
        stays = self.history.lying
        return all(any(stay.came_s < call.time_s and stay.is_at(race.card) for stay in stays) for race in call.races)

    def is_tidying(self, call: Call) -> bool:
        """Return whether a call's cards are only being put away: a split that has just shown, or a won pair."""
        splits = (each for each in self._claims if each.verdict == Verdict.SPLIT)
        stays = [stay for each in splits if 0 < call.time_s - each.time_s < TIDYING_S for stay in each.stays]
        if is_on_twins(call):
            stays += [stay for stay in self.history.stays if not stay.is_free and stay.gone_s > call.time_s - TIDYING_S]
        return all(any(stay.card.id == race.card.id for stay in stays) for race in call.races)

    def update(self, roles: CardRoles, calls: Sequence[Call], *, before_s: float = -math.inf) -> Iterator[Taking]:
        """Yield the claims that the table has just shown. `calls` are the latest, oldest first.

        What led up to a slap at `before_s` is weighed now, however little shows of it.
        """
        history = self.history
        history.update(roles)
        now_s = roles.table.time_s
        self._judged &= history.contacts.keys()
        unexplained = [call for call in calls if call not in self.explained]
        waiting = list(episodes(history, self._judged, unexplained, [*(call.time_s for call in calls), before_s]))
        self.is_in_doubt = False
        for episode in [each for each in waiting if each.next_s <= before_s or each.is_due(history, now_s)]:
            self._turns.update(history, roles, [Turn(each.time_s, each.side, each.side) for each in self._claims])
            finding = self._weigh(episode, waiting, roles)
            is_plain = finding.chance > _PLAIN and finding.side_chance > _PLAIN_SIDE
            if not (is_plain or episode.is_over(self._turns, now_s)):
                self.is_in_doubt = True
                continue
            waiting.remove(episode)
            self._judged |= {hand.key for hand in episode.hands}
            self.explained += [episode.call] if episode.call else []
            if finding.best:
                self._claims.append(finding.best)
                yield self._taking(finding.best, episode.call, roles, is_sure=finding.side_chance > _SURE_SIDE)
            elif finding.chance > _SURELY_NONE and sum(stay.has_gone for stay in episode.called) == 1:
                yield Taking(None, None, True, (), (), episode.call, None)
        self.is_settled = not (self.is_in_doubt or any(each.has_moved_a_card(history) for each in waiting))
        self._note_winnings(roles)

    def _weigh(self, episode: Episode, waiting: Sequence[Episode], roles: CardRoles) -> Finding:
        """Return what an episode was. A hand that only lays or hovers gives way to a likelier claim just after it."""
        gone = (stay for stay in self.history.stays if stay.has_gone and stay.gone_s > episode.lifted_s - RIVAL_S)
        lying = self.history.lying
        bare = (stay for stay in gone if not any(each.is_at(stay.card) for each in lying))
        if sum(stay.role.place == Place.TABLE for stay in bare) > _MOST_AT_ONCE:
            return Finding(None, 0)
        finding = Evidence(episode, self.history, roles, self._claims, self._turns).weigh()
        if (best := finding.best) and not episode.call:
            for later in waiting:
                if later is not episode and any(0 < hand.landed_s - best.time_s < RIVAL_S for hand in later.hands):
                    rival = Evidence(later, self.history, roles, self._claims, self._turns).weigh().best
                    if rival and rival.odds > best.odds:
                        return Finding(None, 1)
        return finding

    def _note_winnings(self, roles: CardRoles) -> None:
        """Note where the winners of the latest claims have put their cards."""
        for claim in self._claims:
            if claim.verdict == Verdict.WON and claim.side and roles.table.time_s < claim.time_s + _SHOWN_S:
                new = [stay for stay in self._came_since(claim) if roles.is_in_area(stay.card, claim.side)]
                same = [stay for stay in new if any(map(stay.is_same, claim.stays))]
                at_once = [
                    stay for stay in new if stay.came_s < min(hand.seen_s for hand in claim.hands) + _LAID_DOWN_S
                ]
                self.winnings |= {stay.card: claim.side for stay in same or at_once if not roles.kept_by(stay.card)}

    def _came_since(self, claim: Explanation) -> list[Stay]:
        came = [stay for stay in self.history.lying if stay.came_s > claim.time_s and stay.role.place not in _DEALT]
        return [stay for stay in came if stay not in self.history.flips or any(map(stay.is_same, claim.stays))]

    def _taking(self, claim: Explanation, call: Call | None, roles: CardRoles, *, is_sure: bool) -> Taking:
        seats = [seat for seat in roles.seats if roles.side_of(seat.name) == claim.side]
        names = whose(claim.hands, seats, roles.hands)
        races = tuple(
            Race(grab.stay.card, ((names[grab.hand.hand], grab.hand),))
            for grab in claim.grabs
            if grab.stay and grab.hand
        )
        stays = tuple(sorted(claim.stays, key=lambda stay: stay.is_free))
        return Taking(claim.verdict, claim.side, is_sure, stays, races, call, self._robbed(claim, call, roles))

    def _robbed(self, claim: Explanation, call: Call | None, roles: CardRoles) -> TwinCard | None:
        """Return the pair that was stolen. A treble that has just been laid settles it: a design has three cards."""
        slapped = {race.card.id for race in call.races} if call else set()
        came = self._came_since(claim)
        laid = {stay.card.id for stay in came if stay.card.id in slapped or any(map(stay.is_same, claim.stays))}
        if not (treble := next((won for won in roles.sets if len(won.cards) > 2 and laid & {*won.cards}), None)):
            return claim.robbed
        owner = next(filter(None, (roles.area_of(stay.card) for stay in claim.stays if not stay.is_on_pile)), None)
        booked = roles.booked(treble.design)
        is_new = booked is None or booked.owner == treble.in_area_of != owner  # the call may have booked it
        return TwinCard(Place.WON, owner) if owner and is_new else booked
