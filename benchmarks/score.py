"""Holds a layout against the simulator's truth."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from referee.observation.layout import Card, Layout
from samples.simulator.table.scene import TrueCard
from vision.core import quads

_REQUIRED_SHARE = 0.69  # a card with less showing may be found or not
_FOUND_OVERLAP = 0.7


def assign(layout: Layout, truth: Sequence[TrueCard]) -> dict[TrueCard, Card]:
    """Return the card that was found for each true one, where there is one."""
    outlines = {card: np.array(card.corners) for card in layout.cards}
    fits = [(quads.overlap(true.corners, outline), true, card) for true in truth for card, outline in outlines.items()]
    found: dict[TrueCard, Card] = {}
    for overlap, true, card in sorted(fits, key=lambda fit: -fit[0]):
        needed = _FOUND_OVERLAP if true.visible_share >= _REQUIRED_SHARE else 0.3
        if overlap > needed and true not in found and card not in found.values():
            found[true] = card
    return found


def flagged_pairs(layout: Layout) -> set[frozenset[int]]:
    return {frozenset(pair) for group in layout.groups for pair in combinations(group, 2)}


@dataclass
class LayoutScore:
    """Counts of the cards, pairs and whole tables that were right, over any number of layouts."""

    cards: int = 0
    cards_found: int = 0
    invented: int = 0
    pairs: int = 0
    pairs_found: int = 0
    non_pairs: int = 0
    false_pairs: int = 0
    tables: int = 0
    tables_right: int = 0
    corner_errors_px: list[float] = field(default_factory=list)

    def add(self, layout: Layout, truth: Sequence[TrueCard]) -> "LayoutScore":
        found = assign(layout, truth)
        flagged = flagged_pairs(layout)
        errors_before = self._errors
        required = [true for true in truth if true.visible_share >= _REQUIRED_SHARE]
        self.cards += len(required)
        self.invented += len(layout.cards) - len(found)
        for true in set(required) & set(found):
            corners = quads.turned_like(np.array([found[true].corners]), true.corners)[0]
            self.corner_errors_px += np.linalg.norm(corners - true.corners, axis=1).tolist()
            self.cards_found += 1
        for one, other in combinations(truth, 2):
            ids = frozenset(found[true].id for true in (one, other) if true in found)
            if one.design != other.design:
                self.non_pairs += 1
                continue
            if one in required and other in required:
                self.pairs += 1
                self.pairs_found += ids in flagged
            flagged.discard(ids)
        self.false_pairs += len(flagged)
        self.tables += 1
        self.tables_right += self._errors == errors_before
        return self

    @property
    def _errors(self) -> int:
        return self.cards - self.cards_found + self.invented + self.pairs - self.pairs_found + self.false_pairs

    def __str__(self) -> str:
        median, worst = np.quantile(self.corner_errors_px or [np.nan], (0.5, 0.95))
        return (
            f"wholly right {self.tables_right}/{self.tables}, "
            f"cards {self.cards_found}/{self.cards} ({self.cards_found / max(self.cards, 1):.1%}), "
            f"invented {self.invented}, "
            f"pairs {self.pairs_found}/{self.pairs} ({self.pairs_found / max(self.pairs, 1):.1%}), "
            f"false pairs {self.false_pairs} in {self.non_pairs}, "
            f"corners {median:.2f} px (95%: {worst:.2f})"
        )
