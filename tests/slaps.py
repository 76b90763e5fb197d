"""Tables and hands as an observer is told of them, with no pixels."""

from itertools import combinations

from referee.core.seats import Seat
from referee.observation.hands import Contact
from referee.observation.layout import Card, Layout
from referee.observation.table import SlapEvent, TableState

FRAME_S = 1 / 30
SEATS = (
    Seat("Fox", 6, pile=(0.5, 0.95), area=(0.2, 0.8, 0.8, 1)),
    Seat("Owl", 12, pile=(0.5, 0.05), area=(0.2, 0, 0.8, 0.2)),
)
CLOCKS = {"Fox": 6, "Owl": 12, "Bear": 9, "Hare": 3}
LEFT = (300, 500)
RIGHT = (700, 500)
MIDDLE = (500, 400)
FOX_PILE = (500, 950)
FOX_SET = [(400, 950), (400, 895), (400, 840)]
OWL_SET = [(400, 50), (400, 105), (400, 160)]


def table_of(faces, time_s=10.0, clear=True, moved=None):
    """`faces` maps each place to its design. A card's id is its place, or the one that it has `moved` from."""
    first = {place: place for place in faces} | (moved or {})
    ids = {place: x * 1000 + y for place, (x, y) in first.items()}
    square = ((-25, -25), (25, -25), (25, 25), (-25, 25))
    cards = tuple(Card(ids[x, y], tuple((x + dx, y + dy) for dx, dy in square)) for x, y in faces)
    groups = [
        tuple(ids[place] for place in faces if faces[place] == design) for design in dict.fromkeys(faces.values())
    ]
    groups = tuple(group for group in groups if len(group) > 1)
    designs = {ids[place]: design for place, design in faces.items() if any(ids[place] in group for group in groups)}
    return TableState(time_s, Layout(1000, 1000, cards, groups), designs, clear)


def hand(player, place, frames=0.0, *, speed=25, start_s=10.0, **more):
    """A slap that lands so many frames after the start."""
    number = list(CLOCKS).index(player) * 1_000_000 + place[0] * 1000 + place[1] + round(start_s) * 10_000_000
    landed_s = start_s + frames * FRAME_S
    fields = {"cards": {place[0] * 1000 + place[1]: 0.8}, "clock": CLOCKS[player], "seen_s": landed_s + 0.4, **more}
    return Contact(hand=number, at=place, width_px=80, landed_s=landed_s, error_s=0.01, speed=speed, **fields)


def both(player, frames=0, places=(LEFT, RIGHT), **more):
    return [hand(player, place, frames, **more) for place in places]


def slap(faces, *contacts):
    seen = table_of(faces, max(contact.landed_s for contact in contacts) + 0.25, clear=False)
    held = {card for contact in contacts for card in contact.cards}
    pairs = tuple(pair for group in seen.layout.groups for pair in combinations(group, 2) if set(pair) <= held)
    return SlapEvent(
        TableState(seen.time_s, Layout(1000, 1000, seen.layout.cards, pairs), seen.designs, False), contacts, FRAME_S
    )
