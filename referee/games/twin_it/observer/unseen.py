"""A card that was slapped before the camera saw its face, and is known only afterwards."""

from dataclasses import replace
from itertools import permutations

from referee.observation.hands import Huddle, Sight, Touch
from referee.observation.layout import Card
from referee.slaps.holds import UNSEEN_ID, near


def slapped_blind(huddle: Huddle) -> bool:
    """Whether one slap is on a card and another, elsewhere, on a place that was hidden."""
    return any(
        _is_unseen(one) and other.cards and other.is_slap and not near(one, other)
        for one, other in permutations(huddle.touches, 2)
    )


def _is_unseen(touch: Touch) -> bool:
    return (touch.blind and touch.outward) or (touch.is_slap and not touch.cards)


def with_twin_from(huddle: Huddle, later: Sight) -> Huddle | None:
    """The huddle as it must have been, if one of its cards has since turned out to have a twin."""
    known, still = list(huddle.sight.designs.values()), {card.id for card in later.layout.cards}
    covered = {card: cover for touch in huddle.touches for card, cover in touch.cards.items()}
    for group in later.layout.groups:
        design = later.designs.get(group[0], "")
        if len(group) <= known.count(design):
            continue
        its = [card for card in covered if card in group or huddle.sight.designs.get(card) == design]
        for card in sorted(its or covered.keys() - still, key=lambda card: -covered[card]):
            if blind := next(
                (touch for touch in huddle.touches if _is_unseen(touch) and card not in touch.cards), None
            ):
                return _with_card_under(huddle, blind, huddle.card(card), design)
    return None


def _with_card_under(huddle: Huddle, blind: Touch, twin: Card, design: str) -> Huddle:
    (x, y), (twin_x, twin_y) = blind.at, twin.middle
    unseen = Card(UNSEEN_ID, tuple((cx + x - twin_x, cy + y - twin_y) for cx, cy in twin.corners))
    layout = huddle.sight.layout
    sight = replace(
        huddle.sight,
        layout=replace(layout, cards=(*layout.cards, unseen), groups=((twin.id, unseen.id),)),
        designs={**huddle.sight.designs, twin.id: design, unseen.id: design},
    )
    touches = tuple(replace(t, cards={unseen.id: 0.5}) if near(t, blind) else t for t in huddle.touches)
    return replace(huddle, sight=sight, touches=touches)
