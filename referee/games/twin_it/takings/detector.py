"""Lets the table confirm a slap: who took the cards, and where they ended up (T3, T5, T7, T10, T11).

Every episode is weighed, called or not, so that also reveals a claim or a mistake that was missed.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from referee.core.calls import Call, Race, Verdict
from referee.games.twin_it.cards import Place, TwinCard
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.slap_judge import is_on_twins
from referee.games.twin_it.takings.episodes import MOST_WAITED_S, Episode, episodes
from referee.games.twin_it.takings.evidence import TIDYING_S, Evidence, Explanation, Finding
from referee.games.twin_it.takings.history import History, Stay
from referee.observation.layout import Card
from referee.slaps.holds import SQUARELY
from referee.slaps.owners import whose

_PLAIN = 0.9  # the chance under which more evidence is waited for; higher leaves the score behind more often
_SURE_SIDE = 0.6  # the chance under which the players are asked who has the cards; higher asks more, and errs less
_RIVAL_S = 1.6  # two claims do not follow each other so closely
_LAID_DOWN_S = 2.0  # after the hands have left, in which any card that comes to the winner's area is won
_SHOWN_S = 10.0  # after a claim, in which its own cards are
_MOST_AT_ONCE = 5  # loose cards that may leave in play; fewer takes a chain of claims for tidying up
_KEPT_CALLS = 30
_KEPT_CLAIMS = 6


@dataclass(frozen=True)
class Taking:
    """What the table shows of one claim."""

    verdict: Verdict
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
    """Weighs each episode once, when the table has settled after it."""

    def __init__(self) -> None:
        self.history = History()
        self.winnings: dict[Card, str] = {}
        """See `CardRoles.winnings`."""
        self.explained: deque[Call] = deque(maxlen=_KEPT_CALLS)
        """The calls that have been weighed."""
        self.is_settled = True
        """Whether no card may be on its way."""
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

    def update(self, roles: CardRoles, calls: Sequence[Call]) -> Iterator[Taking]:
        """Yield the claims that the table has just shown. `calls` are the latest, oldest first."""
        history = self.history
        history.update(roles)
        now_s = roles.table.time_s
        self._judged &= history.contacts.keys()
        waiting = list(episodes(history, self._judged, [call for call in calls if call not in self.explained]))
        for episode in [each for each in waiting if each.is_due(history, now_s)]:
            finding = self._weigh(episode, waiting, roles)
            if finding.chance * finding.side_chance < _PLAIN and now_s < episode.lifted_s + MOST_WAITED_S:
                continue
            waiting.remove(episode)
            self._judged |= {hand.key for hand in episode.hands}
            self.explained += [episode.call] if episode.call else []
            if finding.best:
                self._claims.append(finding.best)
                yield self._taking(finding.best, episode.call, roles, is_sure=finding.side_chance > _SURE_SIDE)
        gone = [stay for stay in history.stays if stay.has_gone and (stay.design or not stay.is_on_pile)]
        self.is_settled = not any(episode.touches(stay) for episode in waiting for stay in gone)
        self._note_winnings(roles)

    def _weigh(self, episode: Episode, waiting: Sequence[Episode], roles: CardRoles) -> Finding:
        """Return what an episode was. A hand that only lays or hovers gives way to a likelier claim just after it."""
        gone = (stay for stay in self.history.stays if stay.has_gone and stay.gone_s > episode.lifted_s - _RIVAL_S)
        lying = self.history.lying
        bare = (stay for stay in gone if not any(each.is_at(stay.card) for each in lying))
        if sum(stay.role.place == Place.TABLE for stay in bare) > _MOST_AT_ONCE:
            return Finding(None, 1)
        finding = Evidence(episode, self.history, roles, self._claims).weigh()
        if (best := finding.best) and not episode.call:
            for later in waiting:
                if later is not episode and any(0 < hand.landed_s - best.time_s < _RIVAL_S for hand in later.hands):
                    rival = Evidence(later, self.history, roles, self._claims).weigh().best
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
        return [stay for stay in self.history.lying if stay.came_s > claim.time_s and not stay.is_on_pile]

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
        """Return the pair that was stolen, if a treble has just been laid: a design has only three cards."""
        slapped = {race.card.id for race in call.races} if call else set()
        came = self._came_since(claim)
        laid = {stay.card.id for stay in came if stay.card.id in slapped or any(map(stay.is_same, claim.stays))}
        if not (treble := next((won for won in roles.sets if len(won.cards) > 2 and laid & {*won.cards}), None)):
            return self._taken_from_a_stack(claim, call, roles)
        owner = next(filter(None, (roles.area_of(stay.card) for stay in claim.stays if not stay.is_on_pile)), None)
        booked = roles.booked(treble.design)
        is_new = booked is None or booked.owner == treble.in_area_of != owner  # the call may have booked it
        return TwinCard(Place.WON, owner) if owner and is_new else booked

    def _taken_from_a_stack(self, claim: Explanation, call: Call | None, roles: CardRoles) -> TwinCard | None:
        """Return the won pair that left from under the winner's hand, where no treble shows what became of it."""
        if claim.verdict != Verdict.WON or sum(stay.is_free for stay in claim.stays) > 1:
            return None
        called = [hand for race in (call.races if call else ()) for hand in race.hands]
        hands = [*claim.hands, *(hand for name, hand in called if roles.side_of(name) == claim.side)]
        won = (stay for stay in self.history.stays if stay.has_gone and not stay.is_free)
        under = (stay for stay in won for hand in hands if stay.lay_under(hand) and hand.cover(stay.card) > SQUARELY)
        return next((stay.role for stay in under if stay.role.owner != claim.side), None)
