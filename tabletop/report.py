"""A layout as JSON and in words."""

from typing import Any

from referee.layout import Doubt, Layout
from referee.words import counted, listed

ADVICE = {
    Doubt.SMALL: "too small to read: move the camera closer",
    Doubt.BLURRED: "too blurred to read: steady the camera, or add light",
    Doubt.GLARE: "lost in glare: move the lamp or the card",
    Doubt.COVERED: "too hidden to read: bring it fully into view",
}
TEACHING_ADVICE = {**ADVICE, Doubt.EDGES: "hard to outline: lay it again with the next batch, or on a plain cloth"}
MEASURING_ADVICE = {
    Doubt.SMALL: "is small in the picture: move the camera closer",
    Doubt.BLURRED: "is blurred: steady the camera, or add light",
    Doubt.GLARE: "has glare on it: move the lamp or the card",
    Doubt.COVERED: "is partly hidden: bring it fully into view",
    Doubt.SHADOW: "has a shadow or something else across it: even out the light",
    Doubt.EDGES: "has unclear edges: lay the cards apart, on a darker cloth",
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


def in_words(layout: Layout, *, named: bool = False) -> list[str]:
    """A headline, then a line for each group and each doubt."""
    if not layout.cards:
        return ["no cards found"]
    matches = counted(len(layout.groups), "match", "matches") if layout.groups else "no matches"
    lines = [f"{counted(len(layout.cards), 'card')}, {matches}"]
    if named:
        lines[0] += f", {sum(card.label is not None for card in layout.cards)} named"
        lines += [f"card {card.id}: {card.label or 'unsure'}" for card in layout.cards]
    for group in layout.groups:
        name = {2: "pair", 3: "treble"}.get(len(group), f"{len(group)} alike")
        lines.append(f"{name}: cards {listed(group)}")
    lines += [f"unsure: cards {listed(pair)} may match" for pair in layout.maybe]
    lines += [
        f"unsure: card {card.id} is {ADVICE[card.unsure]}" for card in layout.cards if card.unsure and not card.label
    ]
    return lines
