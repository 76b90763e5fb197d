"""The cues that hands give: whether they made a claim, and whose they were. `cue_odds.py` has what each is worth."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from referee.core.calls import Verdict
from referee.core.cues import Cues, ramp
from referee.core.shares import clamped
from referee.games.twin_it.roles import CardRoles
from referee.games.twin_it.takings.episodes import Episode
from referee.games.twin_it.takings.history import HOLDING, TOUCHING, History, Stay
from referee.observation.hands import SLAP_SPEED, Contact
from referee.slaps import holds, order
from referee.slaps.owners import attributions

# These only shape the cues. After any change, fit the odds again.
_BRIEF_S = 0.3
_LONG_S = 1.5
_AT_ONCE_S = 0.05, 0.2  # between two landings: what counts as none, and by which the cue then falls to 1/e
_PLAIN_LEAD_S = 0.12, 0.25  # between two rivals: from which the later begins to know it, and does
_RACE_S = 0.7  # between the landings of two rivals
_MAKES_WAY_S = 0.25  # after a slap, by when the hand that laid its card has left
_LATER_S = 0.45, 1.5  # after a landing: from when another slap is another claim, and for how long
_NEXT_STOP_S = 1.0  # after a hand has left
_LAST_BY_S = 0.08  # a hand that stays so much longer than another is e times likelier to be the last
_RESTS_ON_S = 0.5  # a hand that is still there so long after a card has gone did not take it
_BESIDE = 1.6  # hand widths between two hands at one place
_ON_EACH_OTHER = 0.7
_FULL_COVER = 0.75  # of `Contact.cover`
_LEAST_CHANCE = 0.02  # that a hand is any side's


@dataclass(frozen=True, eq=False)
class Grab:
    """A hand on a card, of which either or both may not have been seen."""

    hand: Contact | None = None
    stay: Stay | None = None


class HandCues:
    """Measures the cues of one episode's hands."""

    def __init__(self, episode: Episode, history: History, roles: CardRoles) -> None:
        self._episode = episode
        self._roles = roles
        self._stays = history.stays
        self._contacts = [each for each in history.contacts.values() if each.seen_s > episode.landed_s - _NEXT_STOP_S]
        self._asked = [race.card for race in episode.call.races] if episode.call else []
        self._takers = cache(self._find_takers)
        self.sides = {hand.key: self._sides_of(hand) for hand in episode.hands}
        """For each hand, the chance that it is each side's."""

    def of_grab(self, grab: Grab) -> Cues:
        """Return the cues on whether a hand slapped a card."""
        match grab:
            case Grab(Contact() as hand, Stay() as stay):
                return self._of_hand(hand) | {
                    "cover": clamped(hand.cover(stay.card) / _FULL_COVER),
                    "card of the call": stay in self._episode.called,
                    "card of a question": not self._episode.called and any(map(stay.is_at, self._asked)),
                    "slapped later": stay.is_free and self._was_slapped(stay, hand.landed_s + _LATER_S[0]),
                }
            case Grab(Contact() as hand, None):
                return self._of_hand(hand) | self._of_unseen_card(hand)
            case Grab(None, Stay() as stay):
                return {"no hand": 1, "slapped later": self._was_slapped(stay, self._episode.lifted_s)}
        return {"no hand and no card": 1}

    def of_pair(self, one: Contact, other: Contact) -> Cues:
        """Return the cues on whether two hands made one claim."""
        others = self.sides[other.key]
        return {
            "faster speed": _haste(max(one.speed, other.speed)),
            "landed at once": clamped(math.exp((_AT_ONCE_S[0] - abs(one.landed_s - other.landed_s)) / _AT_ONCE_S[1])),
            "never down together": not holds.together(one, other),
            "on each other": math.dist(one.at, other.at) < _ON_EACH_OTHER * one.width_px,
            "one side's hands": sum(chance * others.get(side, 0) for side, chance in self.sides[one.key].items()),
        }

    def of_holder(self, grab: Grab, side: str) -> Cues:
        """Return the cues on whether a side had one card."""
        cues: Cues = {}
        if grab.hand:
            cues["another's hand"] = math.log(self.sides[grab.hand.key].get(side, 0) + _LEAST_CHANCE, _LEAST_CHANCE)
        if hands := self._takers(grab):
            has_one = max(self.sides[each.key].get(side, 0) for each in hands)
            cues["let go first"] = has_one - self._chance_last(hands, side)
        return cues

    def of_taker(self, one: Grab, other: Grab, side: str) -> Cues:
        """Return the cue on whether a side took both cards."""
        return {"let go last": self._chance_last(self._takers(one) + self._takers(other), side)}

    def of_call(self, side: str | None) -> Cues:
        """Return the cues from what was called at the slap."""
        call = self._episode.call
        side_of = self._roles.side_of
        if call is None or call.verdict == Verdict.MISTAKE:
            return {"no call on twins": 1}
        if call.verdict == Verdict.SPLIT:
            return {"called a split": 1}
        if call.verdict == Verdict.WON:
            if side_of(call.player or "") == side:
                return {"called theirs": 1}
            leads_s = (race.rival.landed_s - race.hands[0][1].landed_s for race in call.races if race.rival)
            return {"called another's": 1, "plainly beaten": ramp(min(leads_s, default=0), *_PLAIN_LEAD_S)}
        lowest = 0.0
        for race in call.races:
            chances = order.chances_lowest([hand for _, hand in race.hands], order.USUAL_FRAME_S)
            lowest += sum(chances[hand.hand] for name, hand in race.hands if side_of(name) == side) / 2
        return {"too close": 1, "seemed lowest": lowest}

    def _of_hand(self, hand: Contact) -> Cues:
        held_s = hand.seen_s - hand.landed_s
        own = (each for each in self._contacts if each.hand == hand.hand)
        stop = next((each for each in own if hand.landed_s < each.landed_s < hand.seen_s + _NEXT_STOP_S), None)
        return {
            "speed": _haste(hand.speed),
            "held briefly": clamped(1 - held_s / _BRIEF_S),
            "held long": clamped(held_s / _LONG_S - 1),
            "raced": any(each.is_slap and _are_rivals(each, hand) for each in self._beside(hand)),
            "went on to lay a card": any(stop and stay.is_laid and stay.was_laid_by(stop) for stay in self._stays),
        }

    def _of_unseen_card(self, hand: Contact) -> Cues:
        layout = self._roles.table.layout
        x, y = hand.at
        covers = {stay: hand.cover(stay.card) for stay in self._stays if stay.lay_under(hand)}
        won = (cover for stay, cover in covers.items() if not stay.is_free and stay.has_gone)
        earlier = (each for each in self._beside(hand) if 0 < hand.landed_s - each.landed_s < _RACE_S)
        return {
            "no card": 1,
            "no card, but covers one": max(covers.values(), default=0),
            "no card, but a won one left": max(won, default=0),
            "no card, but one was just laid": any(each.seen_s < hand.landed_s + _MAKES_WAY_S for each in earlier),
            "no card, at the edge": min(x, y, layout.width - x, layout.height - y) < hand.width_px / 2,
        }

    def _beside(self, hand: Contact) -> list[Contact]:
        return [each for each in self._contacts if each.hand != hand.hand and _is_beside(each, hand)]

    def _was_slapped(self, stay: Stay, since_s: float) -> bool:
        until_s = min(stay.gone_s, since_s + _LATER_S[1])
        slaps = (each for each in self._contacts if each.is_slap and since_s < each.landed_s < until_s)
        return any(each.cover(stay.card) > HOLDING for each in slaps)

    def _sides_of(self, hand: Contact) -> dict[str, float]:
        """Return the chance that a hand is each side's. Those that lay with it help to tell."""
        roles = self._roles
        others = (each for each in self._episode.hands if each.outward and _are_rivals(each, hand))
        chances = defaultdict[str, float](float)
        for likely in attributions([*{each.hand: each for each in (*others, hand)}.values()], roles.seats, roles.hands):
            chances[roles.side_of(likely.names[hand.hand])] += likely.chance
        return dict(chances)

    def _find_takers(self, grab: Grab) -> list[Contact]:
        """Return the hands that may have taken a grab's card."""
        hand = grab.hand
        hands = [each for each in self._episode.hands if each.outward and (not hand or each.seen_s > hand.landed_s)]
        if (stay := grab.stay) is None:
            return [each for each in hands if hand and _is_beside(each, hand)]
        in_time = (each for each in hands if each.landed_s < stay.gone_s and each.seen_s < stay.gone_s + _RESTS_ON_S)
        return [each for each in in_time if each.cover(stay.card) > TOUCHING]

    def _chance_last(self, hands: Sequence[Contact], side: str) -> float:
        """Return the chance that the last of these hands to leave is a side's."""
        last_s = max((hand.seen_s for hand in hands), default=0)
        weights = {hand.key: math.exp((hand.seen_s - last_s) / _LAST_BY_S) for hand in hands}
        return sum(weight / sum(weights.values()) * self.sides[key].get(side, 0) for key, weight in weights.items())


def _haste(speed: float) -> float:
    """Return 0 for the slowest slap, and 1 from four times that. Below half of it, no hand is any slower."""
    return math.log(min(max(speed / SLAP_SPEED, 0.5), 4), 4)


def _is_beside(one: Contact, other: Contact) -> bool:
    return math.dist(one.at, other.at) < _BESIDE * other.width_px


def _are_rivals(one: Contact, other: Contact) -> bool:
    return abs(one.landed_s - other.landed_s) < _RACE_S and holds.together(one, other)
