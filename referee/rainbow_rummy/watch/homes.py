"""Where each player keeps their cards, for the one call that the row cannot settle: the game's very last."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from referee.layout import Card, Layout, Point
from referee.rainbow_rummy.rules import DoubleRainbow
from referee.seats import Seat


def taker(
    labels: Collection[str], elsewhere: Sequence[Card], game: DoubleRainbow, seats: Sequence[Seat], layout: Layout
) -> str | None:
    """Whether the cards with these labels have turned up by the player who called, or by the next."""
    homes: dict[str, list[Point]] = {}
    for seat in game.seats_from(game.seat)[:2]:
        name, held = game.players[seat], {card.label for card in game.collections[seat].cards} - set(labels)
        homes[name] = [card.middle for card in elsewhere if card.label in held]
        homes[name] += [each.edge(layout) for each in seats if each.name == name]
    if not all(homes.values()):
        return None
    votes = Counter(
        min(homes, key=lambda name: min(math.dist(card.middle, place) for place in homes[name]))
        for card in elsewhere
        if card.label in labels
    )
    return votes.most_common(1)[0][0] if votes else None
