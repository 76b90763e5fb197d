"""Which hands hold which card, and which of them is lowest."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations

from referee.core.calls import Race
from referee.core.seats import hours_apart
from referee.observation.hands import Huddle, Touch
from referee.observation.layout import Card

_HOLDING, _OF_THE_BEST = 0.06, 0.35  # of `Touch.cards`: a hand that covers a card less only brushes it
_HELD_S = 0.1  # both cards at once
_PASSING_S = 0.35
# Frames between two landings that settle their order: by time alone, and when the later is seen to lie on top.
_CLEAR_FRAMES, _STACKED_FRAMES = 2.0, 1.1
_CLEAR_ERRORS, _STACKED_ERRORS = 1.5, 1.2  # and so many times the uncertainty of the gap
_SHORT_BY, _WIDE_BY = 2.8, 0.8  # hand widths
_HOVERED_S = 0.15
_ONE_SPELL_S, _WITH_S = 0.5, 0.3
_ONE_PLAYER_HOURS = 1.3
UNSEEN_ID = -1000


def without_passers(huddle: Huddle) -> Huddle:
    """Each hand's last rest, less those that left again as others came, like the hand that laid the card."""
    touches = {touch.hand: touch for touch in sorted(huddle.touches, key=lambda touch: touch.landed_s)}.values()

    def passed(touch: Touch) -> bool:
        if touch.lifted_s is None:
            return False
        stayers = [t for t in touches if (t.lifted_s or math.inf) > touch.lifted_s + _HELD_S and near(t, touch)]
        gave_way = any(other.landed_s > touch.landed_s for other in stayers)
        return touch.lifted_s - touch.landed_s < (_PASSING_S if gave_way else _HELD_S)

    return replace(huddle, touches=tuple(touch for touch in touches if not passed(touch)))


def on_each(touches: Sequence[Touch], pair: Sequence[int]) -> list[list[Touch]]:
    """The hands on each of two cards. A hand that covers both holds the nearer. Empty unless both are held at once."""
    held: list[list[Touch]] = [[], []]
    for touch in touches:
        covers = [touch.cards.get(card, 0) for card in pair]
        if max(covers) > _HOLDING:
            held[covers[1] > covers[0]].append(touch)
    _share_out(held, pair)
    for index, card in enumerate(pair):
        best = max((touch.cards[card] for touch in held[index]), default=0)
        held[index] = [t for t in held[index] if t.cards[card] > _OF_THE_BEST * best or t.under]
    for touch in [touch for touch in touches if touch.is_slap and not any(touch in each for each in held)]:
        if beneath := next((each for each in held if any(_reaches_under(touch, upper) for upper in each)), None):
            beneath.append(touch)
    return held if any(together(one, other) for one in held[0] for other in held[1]) else []


def _share_out(held: list[list[Touch]], pair: Sequence[int]) -> None:
    """Twins that lie side by side are both under each hand, and a player gives one hand to each."""
    for (here, card), (there, twin) in permutations(zip(held, pair, strict=True)):
        for two in [two for two in combinations(here, 2) if _from_one_side(*two)]:
            nearer = max(two, key=lambda touch: touch.cards.get(twin, 0) - touch.cards[card])
            spare = all(touch in here for touch in two) and nearer.cards.get(twin, 0) > 0.5 * nearer.cards[card]
            if spare and not any(_from_one_side(nearer, other) for other in there):
                here.remove(nearer)
                there.append(nearer)


def _from_one_side(one: Touch, other: Touch) -> bool:
    return hours_apart(one.clock, other.clock) < _ONE_PLAYER_HOURS


def _reaches_under(touch: Touch, upper: Touch) -> bool:
    """A hand that is hidden as it lands seems to stop short. If it slapped towards a holder, it is there too."""
    x, y = ((upper.at[index] - touch.at[index]) / touch.width_px for index in (0, 1))
    ahead, aside = -x * touch.axis[0] - y * touch.axis[1], abs(x * touch.axis[1] - y * touch.axis[0])
    aimed = touch.hidden and 0 < ahead < _SHORT_BY and aside < _WIDE_BY
    return (aimed or upper.hand in touch.under) and abs(upper.landed_s - touch.landed_s) < _WITH_S


def together(one: Touch, other: Touch) -> bool:
    return min(one.lifted_s or math.inf, other.lifted_s or math.inf) - max(one.landed_s, other.landed_s) > _HELD_S


def is_under(one: Touch, other: Touch, frame_s: float) -> bool:
    """Whether the evidence shows that one hand had the card before the other."""
    lead_s = other.landed_s - one.landed_s
    error_s = math.hypot(one.error_s, other.error_s)
    if other.hand in one.under and lead_s < -_HOVERED_S * (2 if other.is_slap else 1) - error_s:
        return True  # it was still long before, and yet lies on top: it hung over the card
    if one.hand in other.under:
        return one.is_slap and lead_s > _CLEAR_FRAMES * frame_s + 2 * error_s
    if other.hand in one.under:
        return lead_s > max(_STACKED_FRAMES * frame_s, _STACKED_ERRORS * error_s)
    return lead_s > max(_CLEAR_FRAMES * frame_s, _CLEAR_ERRORS * error_s)


def may_follow_an_unseen_hand(touch: Touch, huddle: Huddle) -> bool:
    """Return whether it landed so near a gap in the frames that another hand may have landed before it, unseen."""
    lead_s = _CLEAR_FRAMES * huddle.frame_s
    return any(gap.start_s - lead_s < touch.landed_s < gap.shadow_end_s for gap in huddle.sight.gaps)


def maybe_lowest(touches: Sequence[Touch], frame_s: float) -> list[Touch]:
    lowest = [one for one in touches if not any(is_under(other, one, frame_s) for other in touches)]
    return sorted(lowest or touches, key=lambda touch: touch.landed_s)


def busiest_places(huddle: Huddle) -> list[tuple[Card, list[Touch]]]:
    """At most two, each as the card there or else as a square under the hands, with the hands that landed on it."""
    landed = sorted((touch for touch in huddle.touches if touch.outward), key=lambda touch: -touch.landed_s)
    slaps = [touch for touch in landed if touch.is_slap]
    spells = ([t for t in slaps if abs(t.landed_s - each.landed_s) < _ONE_SPELL_S] for each in slaps)
    places: list[list[Touch]] = []
    for touch in {touch.hand: touch for touch in max(spells, key=len, default=landed[:1])}.values():
        if place := next((place for place in places if near(place[0], touch)), None):
            place.append(touch)
        else:
            places.append([touch])
    return [(_card_under(huddle, place[0]), place) for place in sorted(places, key=len, reverse=True)[:2]]


def _card_under(huddle: Huddle, touch: Touch) -> Card:
    if touch.cards:
        return huddle.card(max(touch.cards, key=touch.cards.__getitem__))
    (x, y), half = touch.at, touch.width_px / 3
    return Card(UNSEEN_ID, ((x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)))


def at_same_place(races: Sequence[Race], others: Sequence[Race]) -> bool:
    return all(any(math.dist(a.card.middle, b.card.middle) < a.card.width_px / 2 for b in others) for a in races)


def near(one: Touch, other: Touch) -> bool:
    return math.dist(one.at, other.at) < 1.1 * one.width_px
