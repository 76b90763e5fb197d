"""What Twin It! players do with their hands."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from samples.art.paint import pick
from samples.art.twin_it.deck import CARD_MM
from samples.simulator.people.appearance import FINGERTIPS_MM, Grip
from samples.simulator.people.handling import Handling
from samples.simulator.people.kitchen import Player
from samples.simulator.people.motion import THICKNESS_MM, TOUCHING_MM, ScriptedHand
from samples.simulator.table.things import Thing

_FINGERTIP_GRIPS = (Grip.TWO_FINGERS, Grip.TWO_FINGERS, Grip.POINT, Grip.FLAT)


@dataclass(frozen=True, eq=False)
class Slap:
    """One player's hand landing on one card of a pair."""

    player: Player
    card: int
    """0 or 1."""
    lands_s: float
    fingertips: bool = False


class Gestures(Handling):
    """Twin It!'s own gestures: slapping and tidying."""

    def free_spot(self) -> np.ndarray:
        """Return a place that is clear of other cards and, while there is room, of the places for won sets."""
        kitchen = self._kitchen
        taken = [thing.at_mm for thing, _, taken_s in self._script.lying if taken_s == np.inf]
        kept = [player.set_place(column, row) for player in kitchen.players for column in range(6) for row in range(3)]
        taken += [hand.at(-1)[:2] + hand.person.facing * 50 for hand in self._script.hands]
        spots = kitchen.middle_mm + self._rng.uniform(-1, 1, (400, 2)) * (kitchen.half_mm - CARD_MM * 1.2)

        def room(places: Sequence[np.ndarray | tuple[float, float]]) -> np.ndarray:
            apart_mm = np.linalg.norm(spots[:, None] - np.array(places).reshape(-1, 2), axis=2)
            return np.asarray(apart_mm.min(axis=1, initial=CARD_MM * 1.5))

        spot: np.ndarray = spots[(4 * room(taken) + room(kept)).argmax()]
        return spot

    def slap(
        self, cards: Sequence[Thing], slaps: Sequence[Slap], *, hover_from_s: float | None = None
    ) -> list[ScriptedHand]:
        """Land a hand for each slap, and return them. They stay until they are told otherwise."""
        rng = self._rng
        hands = []
        grips = {slap.player: pick(rng, _FINGERTIP_GRIPS) for slap in slaps if slap.fingertips}
        for slap in slaps:
            leftmost = int(np.argmin([slap.player.person.rightward @ card.at_mm for card in cards]))
            hand = slap.player.hands[slap.card != leftmost]
            behind_mm = FINGERTIPS_MM * rng.uniform(0.85, 1.1) if slap.fingertips else rng.uniform(-20, 35)
            place = hand.behind(cards[slap.card].at_mm + rng.normal(0, 8, 2), behind_mm)
            if hover_from_s is not None and slap.lands_s - hover_from_s > 0.8 and rng.random() < 0.25:
                hand.hover(hover_from_s, hand.behind(place + rng.normal(0, 35, 2), rng.uniform(60, 200)))
            below = sum(other.card == slap.card and other.lands_s < slap.lands_s for other in slaps)
            hand.slap(slap.lands_s, place, TOUCHING_MM + below * THICKNESS_MM, grips.get(slap.player, Grip.FLAT))
            self._script.impacts_s.append(slap.lands_s)
            hands.append(hand)
        return hands

    def tidy(self, time_s: float, player: Player, cards: Sequence[Thing]) -> tuple[list[Thing], float]:
        """Straighten a card with each hand. Returns them as they then lie."""
        rng = self._rng
        tidied = []
        end_s = time_s
        for hand, card in zip(
            player.hands, sorted(cards, key=lambda c: player.person.rightward @ c.at_mm), strict=False
        ):
            there_s = hand.move(
                time_s + rng.uniform(0, 0.3), hand.behind(np.array(card.at_mm), 45), rng.uniform(0.6, 1)
            )
            tidied.append(card.placed(card.at_mm + rng.normal(0, 3, 2), player.angle_rad))
            end_s = max(end_s, self.drag(there_s + rng.uniform(0.1, 0.3), hand, card, tidied[-1]))
        return tidied, end_s
