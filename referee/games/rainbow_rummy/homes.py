"""Where each player keeps their cards, for the calls that the row cannot settle."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from referee.core.seats import Seat
from referee.games.rainbow_rummy.rules import DoubleRainbow
from referee.observation.layout import Card, Layout, Point


def taker(
    labels: Collection[str],
    elsewhere: Sequence[Card],
    game: DoubleRainbow,
    among: Sequence[str],
    seats: Sequence[Seat],
    layout: Layout,
) -> str | None:
    """Return by which of some players the cards with these labels have turned up, if each one's place is known."""
    homes: dict[str, list[Point]] = {}
    for name in among:
        held = {card.label for card in game.collections[game.seat_of(name)].cards} - set(labels)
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
