"""A layout as JSON and in words."""

from typing import Any

from referee.core.messages import all_of
from referee.observation.layout import Layout
from tabletop.advice import ADVICE, CAMOUFLAGE_ADVICE
from tabletop.wording import counted, fields_of


def as_json(layout: Layout) -> dict[str, Any]:
    """Return the fields that `/api/state` shares with `scan --json`. Programs rely on them: add, but never change."""
    return {
        **fields_of(layout, "width", "height"),
        "cards": [fields_of(card, "id", "corners", "label", "unsure") for card in layout.cards],
        **fields_of(layout, "groups", "maybe", "camouflaged"),
    }


def in_words(layout: Layout, *, named: bool = False) -> list[str]:
    """Return a headline for the terminal, then a line for each group and each doubt."""
    if not layout.cards:
        return ["no cards found", *surface_in_words(layout)]
    none = "no sure match" if layout.maybe or any(card.unsure for card in layout.cards) else "no matches"
    matches = counted(len(layout.groups), "match", "matches") if layout.groups else none
    lines = [f"{counted(len(layout.cards), 'card')}, {matches}"]
    if named:
        lines[0] += f", {sum(card.label is not None for card in layout.cards)} named"
        lines += [f"card {card.id}: {card.label or 'unsure'}" for card in layout.cards]
    for group in layout.groups:
        name = {2: "pair", 3: "treble"}.get(len(group), f"{len(group)} alike")
        lines.append(f"{name}: cards {all_of(group)}")
    lines += [f"unsure: cards {all_of(pair)} may match" for pair in layout.maybe]
    lines += [
        f"unsure: card {card.id} is {ADVICE[card.unsure]}" for card in layout.cards if card.unsure and not card.label
    ]
    return lines + surface_in_words(layout)


def surface_in_words(layout: Layout) -> list[str]:
    return [str(CAMOUFLAGE_ADVICE)] if layout.camouflaged else []
