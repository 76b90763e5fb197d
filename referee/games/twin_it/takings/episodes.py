"""Cuts the hands' landings into episodes, each of which may be one claim, and says when the table has settled."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median_high

from referee.core.calls import Call
from referee.games.twin_it.slap_judge import is_on_twins
from referee.games.twin_it.takings.history import HOLDING, History, Stay
from referee.games.twin_it.takings.turns import Turns
from referee.observation.hands import Contact

RIVAL_S = 1.6
"""Two claims do not follow each other so closely."""
_REACHING_SPEED = 3.0  # lower lets hands that only shift where they rest join two episodes
_WITHDRAWING_SPEED = 12.0  # a hand that came inward more slowly may have gone to its own pile
_GAP_S = 0.45  # between two landings of one episode, or twice that while a hand waits; higher takes in more flips
_LONGEST_S = 1.6  # from its first landing to its last
_SLACK_S = 0.3  # round those, in which a slow hand or a call is part of it
_HOLDING_S = 2.5  # a slap is not waited for any longer
_RESTING_S = 1.0  # nor any other hand
_SEEN_AGAIN_S = 1.3  # after the hands have left, for cards that stay; longer is slower to call a mistake
_LAID_DOWN_S = 2.0  # the same, for cards that go; longer leaves the score behind
_HIDDEN_S = 3.5  # the same, for cards that a hand still hides
_FLIPPED_S = 6.5  # after the slap, for the next flip; longer leaves a doubtful claim open while the players talk
_LEFT_LYING_S = 15.0  # after a call, when anybody may put its cards away
_LATER_S = 1.0  # from a hand's taking a card until that shows, and from then until it shows elsewhere


@dataclass(frozen=True, eq=False)
class Episode:
    """Hands that landed at about one time, with any that came later for the cards of their call."""

    hands: tuple[Contact, ...]
    call: Call | None = None
    called: tuple[Stay, ...] = ()
    """The twins that the call is on."""
    next_s: float = math.inf
    """When the hands of the next claim landed."""

    @cached_property
    def landed_s(self) -> float:
        return min(hand.landed_s for hand in self.hands)

    @cached_property
    def slapped_s(self) -> float:
        return self.call.time_s if self.call else max(self.hands, key=lambda hand: hand.speed).landed_s

    @cached_property
    def lifted_s(self) -> float:
        """When its last hand left, or began to rest."""
        return max(
            min(max(hand.seen_s, hand.landed_s), hand.landed_s + (_HOLDING_S if hand.is_slap else _RESTING_S))
            for hand in self.hands
        )

    def touches(self, stay: Stay) -> bool:
        return any(stay.lay_at(hand.landed_s) and hand.cover(stay.card) > HOLDING for hand in self.hands)

    def has_moved_a_card(self, history: History) -> bool:
        """Return whether a card has left from under its hands, other than by what may be a flip."""
        gone = (stay for stay in history.stays if stay.has_gone)
        return any(self.touches(stay) for stay in gone if self.call or stay.design or not stay.is_on_pile)

    def is_due(self, history: History, now_s: float) -> bool:
        """Return whether it shows what became of the cards. Players may argue before they take those of a call."""
        lifted_s = self.lifted_s
        if now_s < lifted_s + _SEEN_AGAIN_S:
            return False
        touched = [*filter(self.touches, history.stays)]
        if len(self.hands) > 1 and any(not stay.has_gone and stay.seen_s < lifted_s for stay in touched):
            wait_s = _HIDDEN_S
        else:
            wait_s = _LAID_DOWN_S if not touched or any(stay.has_gone for stay in touched) else _SEEN_AGAIN_S
        due_s = lifted_s + wait_s
        if gone_s := [stay.gone_s for stay in self.called if stay.has_gone]:
            due_s = max(due_s, max(gone_s) + _LATER_S + _LAID_DOWN_S * (len(gone_s) < len(self.called)))
        elif self.call and self.called:
            due_s = self.call.time_s + _LEFT_LYING_S
        return now_s >= due_s

    def is_over(self, turns: Turns, now_s: float) -> bool:
        """Return whether play has gone on, so that no more will be learnt of it."""
        has_flip = turns.next_flip(self.slapped_s, self.next_s) is not None
        waited_s = max(self.lifted_s + _HIDDEN_S, 0 if has_flip else self.slapped_s + _FLIPPED_S)
        return now_s >= min(waited_s, self.next_s)


def episodes(
    history: History, judged: Collection[tuple[int, float]], calls: Sequence[Call], claims_s: Collection[float]
) -> Iterator[Episode]:
    """Yield an episode for each call, and then those of the other hands that have not been `judged`.

    `claims_s` are the times of all claims that are known of.
    """
    fresh = sorted((each for key, each in history.contacts.items() if key not in judged), key=lambda c: c.landed_s)

    def episode(hands: Collection[Contact], call: Call | None = None, called: tuple[Stay, ...] = ()) -> Episode:
        new = Episode(tuple(hands), call, called)
        later_s = (time_s for time_s in claims_s if time_s > new.slapped_s + RIVAL_S)
        return replace(new, next_s=min(later_s, default=math.inf))

    slow = [each for each in fresh if not _reaches(each) and each.speed < _WITHDRAWING_SPEED]
    groups = [
        [*group, *(each for each in slow if _spans(group, each.landed_s))]
        for group in _split([*filter(_reaches, fresh)])
    ]
    for call in sorted(calls, key=lambda call: not call.moves):  # of two on one episode, a ruling comes first
        time_s = median_high(contact.landed_s for contact in call.contacts)
        places = [race.card for race in call.races] if is_on_twins(call) else []
        called = tuple(stay for stay in history.stays if stay.lay_at(time_s) and any(map(stay.is_at, places)))
        own = [group for group in groups if _spans(group, time_s) or _fetches(group, called, time_s)]
        groups = [group for group in groups if group not in own]
        held_s = max(each.seen_s for each in call.contacts)  # of a hand that only the call knows, no more is known
        hands = {each.key: history.contacts.get(each.key, replace(each, seen_s=held_s)) for each in call.contacts}
        yield episode((hands | {each.key: each for group in own for each in group}).values(), call, called)
    yield from map(episode, groups)


def _reaches(contact: Contact) -> bool:
    return contact.outward and contact.speed > _REACHING_SPEED


def _spans(group: Sequence[Contact], time_s: float) -> bool:
    landings_s = [each.landed_s for each in group]
    return min(landings_s) - _SLACK_S < time_s < max(landings_s) + _SLACK_S


def _fetches(group: Sequence[Contact], stays: Sequence[Stay], since_s: float) -> bool:
    """Return whether a hand came to one of the cards, which has not been seen there since."""
    reaches = ((hand, stay) for hand in group for stay in stays if since_s < hand.landed_s < stay.gone_s)
    return any(hand.cover(stay.card) > HOLDING and stay.seen_s < hand.seen_s + _LATER_S for hand, stay in reaches)


def _split(hands: list[Contact]) -> list[list[Contact]]:
    """Cut hands, in the order of their landing, at the widest gap, until each part is short and has no wide one."""
    if len(hands) < 2:
        return [hands] if hands else []
    gap_s, cut = max((hands[index].landed_s - hands[index - 1].landed_s, index) for index in range(1, len(hands)))
    is_awaited = any(each.seen_s > hands[cut].landed_s - _SLACK_S for each in hands[:cut])
    if gap_s < _GAP_S * (1 + is_awaited) and hands[-1].landed_s - hands[0].landed_s < _LONGEST_S:
        return [hands]
    return _split(hands[:cut]) + _split(hands[cut:])
