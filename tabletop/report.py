"""A layout as JSON and in words."""

from typing import Any

from referee.layout import Doubt, Layout

ADVICE = {
    Doubt.SMALL: "too small to read: move the camera closer",
    Doubt.BLURRED: "too blurred to read: steady the camera, or add light",
    Doubt.GLARE: "lost in glare: move the lamp or the card",
    Doubt.COVERED: "too hidden to read: bring it fully into view",
}


def as_json(layout: Layout) -> dict[str, Any]:
    """The fields that `scan --json` and `/api/state` share. Programs rely on them: add, but never change."""
    return {
        "width": layout.width,
        "height": layout.height,
        "cards": [
            {"id": card.id, "corners": [list(xy) for xy in card.corners], "label": card.label, "unsure": card.unsure}
            for card in layout.cards
        ],
        "groups": [list(group) for group in layout.groups],
        "maybe": [list(pair) for pair in layout.maybe],
    }


def in_words(layout: Layout) -> list[str]:
    """A headline, then a line for each group and each doubt."""
    if not layout.cards:
        return ["no cards found"]
    matches = _counted(len(layout.groups), "match", "matches") if layout.groups else "no matches"
    lines = [f"{_counted(len(layout.cards), 'card', 'cards')}, {matches}"]
    for group in layout.groups:
        name = {2: "pair", 3: "treble"}.get(len(group), f"{len(group)} alike")
        lines.append(f"{name}: cards {_listed(group)}")
    lines += [f"unsure: cards {_listed(pair)} may match" for pair in layout.maybe]
    lines += [f"unsure: card {card.id} is {ADVICE[card.unsure]}" for card in layout.cards if card.unsure]
    return lines


def _counted(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"


def _listed(ids: tuple[int, ...]) -> str:
    return f"{', '.join(map(str, ids[:-1]))} and {ids[-1]}"
