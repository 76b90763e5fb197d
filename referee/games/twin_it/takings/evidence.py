"""Weighs every way in which an episode may have been a claim, against its having been none.

An explanation's log odds are the sum of its cues, each times its worth in `cue_odds.py`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import combinations

from referee.core.calls import Verdict
from referee.core.cues import Cues, log_odds, ramp
from referee.games.twin_it.cards import TwinCard
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.takings.card_cues import ACCOUNTED_FOR, UNMOVED, CardCues
from referee.games.twin_it.takings.cue_odds import CUE_ODDS, VERDICTS
from referee.games.twin_it.takings.episodes import Episode
from referee.games.twin_it.takings.hand_cues import Grab, HandCues
from referee.games.twin_it.takings.history import History, Stay
from referee.games.twin_it.takings.turns import Turns
from referee.observation.hands import Contact

_WORTHS = {verdict: {cue: row[column] for cue, row in CUE_ODDS.items()} for column, verdict in enumerate(VERDICTS)}
_BRUSHING = 0.05  # of `Contact.cover`, from which a hand may have a card
_COVERING_S = 0.3  # a card that was seen so shortly before a landing had not been taken yet
_LAG_S = 1.0  # for which a card that was taken may still seem to lie there
_MOST_CARDS = 3  # under one hand
_MATES_S = 1.0  # between the landings of a claim's two hands
_BUSY_S = 1.3, 2.0  # after one claim: while another is least likely, and from when it is as likely as ever
TIDYING_S = 6.0
"""After a claim, in which cards are turned over, fetched or given up."""


@dataclass(frozen=True, eq=False)
class Explanation:
    """Two grabs, as a side's win or mistake, or as a split."""

    verdict: Verdict
    side: str | None
    grabs: tuple[Grab, Grab]
    cues: tuple[Cues, ...]

    @cached_property
    def odds(self) -> float:
        return log_odds(self.cues, _WORTHS[self.verdict])

    @property
    def hands(self) -> list[Contact]:
        return [grab.hand for grab in self.grabs if grab.hand]

    @property
    def stays(self) -> list[Stay]:
        return [grab.stay for grab in self.grabs if grab.stay]

    @property
    def robbed(self) -> TwinCard | None:
        """The won pair that is one of its cards."""
        return next((stay.role for stay in self.stays if not stay.is_free), None)

    @property
    def time_s(self) -> float:
        return min(hand.landed_s for hand in self.hands)

    def uses(self, stay: Stay, time_s: float) -> bool:
        """Return whether this leaves a card to nobody who lands then. A split or a treble has all of its design."""
        if self.verdict == Verdict.MISTAKE:
            return False
        has_all = self.verdict == Verdict.SPLIT or not all(each.is_free for each in self.stays)
        if has_all and 0 < time_s - self.time_s < TIDYING_S and any(map(stay.is_same, self.stays)):
            return True
        return stay in self.stays and (time_s < self.time_s or stay.seen_s < time_s - _COVERING_S)


@dataclass(frozen=True)
class Finding:
    """The likeliest outcome of an episode."""

    best: Explanation | None
    """Its best explanation, or None if there was no claim."""
    chance: float
    """Of that verdict."""
    side_chance: float = 1
    """Of that side, given the verdict."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that bears on one episode."""

    episode: Episode
    history: History
    roles: CardRoles
    earlier: Sequence[Explanation]
    """The latest claims."""
    turns: Turns

    def weigh(self) -> Finding:
        """Return the likeliest verdict, then its likeliest side, and then whose pair was likeliest stolen."""
        explanations = list(self.explanations())
        total = 1 + _weight(explanations)
        of_verdict = _heaviest(explanations, lambda each: each.verdict)
        if _weight(of_verdict) <= total / 2:
            return Finding(None, 1 / total)
        of_side = _heaviest(of_verdict, lambda each: each.side)
        of_robbed = _heaviest(of_side, lambda each: each.robbed and each.robbed.owner)
        best = max(of_robbed, key=lambda each: each.odds)
        return Finding(best, _weight(of_verdict) / total, _weight(of_side) / _weight(of_verdict))

    def explanations(self) -> Iterator[Explanation]:
        """Yield every two grabs with every verdict and side. With no call, a side needs a hand that may be its own."""
        roles = self.roles
        by_hands = HandCues(self.episode, self.history, roles)
        by_cards = CardCues(self.episode, self.history, roles)
        of_grab = cache(by_hands.of_grab)
        of_holder = cache(by_hands.of_holder)
        of_call = cache(by_hands.of_call)
        of_fate = cache(by_cards.of_fate)
        of_keeper = cache(by_cards.of_keeper)
        of_turn = cache(partial(self.turns.of_side, self.episode.slapped_s, self.episode.next_s))
        seated = [roles.side_of(seat.name) for seat in roles.seats if self.episode.call]
        sides = dict.fromkeys(seated or (side for chances in by_hands.sides.values() for side in chances))
        for grabs in combinations(self._grabs(), 2):
            one, other = grabs
            if one.hand is None or not _may_be_one_claim(one, other):
                continue
            stays = tuple(grab.stay for grab in grabs if grab.stay)
            lifted_s = max(grab.hand.seen_s for grab in grabs if grab.hand)
            fates = [of_fate(grab.stay, (grab.hand or one.hand).seen_s) for grab in grabs if grab.stay]
            cues = [of_grab(one), of_grab(other), *fates, self._of_earlier(grabs)]
            cues += [by_hands.of_pair(one.hand, other.hand)] if other.hand else []
            cues += [by_cards.of_pair(one.stay, other.stay, fates)] if one.stay and other.stay else []
            if self._may_be_split(stays, fates):
                yield Explanation(Verdict.SPLIT, None, grabs, (*cues, of_call(None)))
            for side in sides:
                held = (*cues, of_holder(one, side), of_holder(other, side), of_call(side), of_turn(side))
                if self._may_be_mistaken(stays):
                    yield Explanation(Verdict.MISTAKE, side, grabs, held)
                kept = of_keeper(stays, lifted_s, side)
                if self._may_be_won(stays, fates, kept):
                    yield Explanation(Verdict.WON, side, grabs, (*held, kept, by_hands.of_taker(one, other, side)))

    def _grabs(self) -> Iterator[Grab]:
        """Yield each hand with each card under it and with none, and then the cards that left with no hand."""
        hands = self.episode.hands
        first_s = self.episode.landed_s
        stays = [stay for stay in self.history.stays if not any(each.uses(stay, first_s) for each in self.earlier)]
        for hand in hands:
            covers = Counter({stay: hand.cover(stay.card) for stay in stays if stay.lay_under(hand)})
            yield from (Grab(hand, stay) for stay, cover in covers.most_common(_MOST_CARDS) if cover > _BRUSHING)
            yield Grab(hand)
        lifted_s = self.episode.lifted_s
        left = (each for each in stays if each.has_gone and each.gone_s > first_s and each.came_s < lifted_s)
        yield from (Grab(stay=stay) for stay in left if stay.seen_s < lifted_s + _LAG_S)
        yield Grab()

    def _may_be_mistaken(self, stays: Sequence[Stay]) -> bool:
        """Return whether cards may have been slapped in error. Only a call can say that of twins (T14, T15)."""
        return bool(self.episode.call) or len(stays) < 2 or not stays[0].is_twin(stays[1])

    def _may_be_split(self, stays: Sequence[Stay], fates: Sequence[Cues]) -> bool:
        """Return whether cards may have been split. Against a call they must be turned, and not just left lying."""
        free = [fate for stay, fate in zip(stays, fates, strict=True) if stay.is_free]
        return not self.episode.call or (bool(free) and not any(cue in fate for fate in free for cue in UNMOVED))

    def _may_be_won(self, stays: Sequence[Stay], fates: Sequence[Cues], kept: Cues) -> bool:
        """Return whether cards may have been won, whatever the hands did. With no call, some card must be missing."""
        if len(stays) > 1 and not any(stay.is_free for stay in stays):
            return False
        call = self.episode.call
        is_turned = len(fates) > 1 and all("another face there" in fate for fate in fates)
        if is_turned and call and any(race.rival for race in call.races):
            return False
        if call and call.verdict != Verdict.WON and fates and all(any(map(fate.get, UNMOVED)) for fate in fates):
            return False
        if call or (stays and kept["new card in their area"]):
            return True
        is_tidied = len(stays) == 1 and stays[0].role.owner is not None and kept["all from before them"]
        return not is_tidied and any(not any(map(fate.get, ACCOUNTED_FOR)) for fate in fates)

    def _of_earlier(self, grabs: Sequence[Grab]) -> Cues:
        """Return the cues on how likely a claim is at all, after the last ones."""
        time_s = min(grab.hand.landed_s for grab in grabs if grab.hand)
        recent = [each for each in self.earlier if abs(time_s - each.time_s) < TIDYING_S]
        taken = [stay for each in recent if each.verdict != Verdict.MISTAKE for stay in each.stays]
        apart_s = min((abs(time_s - each.time_s) for each in recent), default=math.inf)
        return {
            "a claim": 1,
            "soon after a claim": ramp(apart_s, *_BUSY_S[::-1]),
            "soon after a split or mistake": any(each.verdict != Verdict.WON for each in recent),
            "its twin was just taken": sum(any(map(grab.stay.is_twin, taken)) for grab in grabs if grab.stay),
        }


def _weight(explanations: Iterable[Explanation]) -> float:
    return sum(math.exp(each.odds) for each in explanations)


def _heaviest(explanations: Iterable[Explanation], key: Callable[[Explanation], object]) -> list[Explanation]:
    groups = defaultdict(list)
    for each in explanations:
        groups[key(each)].append(each)
    return max(groups.values(), key=_weight, default=[])


def _may_be_one_claim(one: Grab, other: Grab) -> bool:
    if one.stay and other.stay and one.stay.is_at(other.stay.card):
        return False
    if one.hand and other.hand:
        return one.hand.hand != other.hand.hand and abs(one.hand.landed_s - other.hand.landed_s) < _MATES_S
    return bool(one.stay or other.stay)
