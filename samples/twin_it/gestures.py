"""What Twin It! players do with their hands. Each gesture writes itself into the script, and says when it ends."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from samples.paint import pick
from samples.people.filming import Carry
from samples.people.looks import Grip
from samples.people.motion import TOUCHING_MM, Hand
from samples.table.things import Thing
from samples.twin_it.deck import CARD_MM
from samples.twin_it.kitchen import Kitchen, Player

_PINCH_MM = 62  # from a hand's middle to the card between its fingers
_HAND_THICKNESS_MM = 16


@dataclass(frozen=True, eq=False)
class Slap:
    player: Player
    card: int
    """0 or 1."""
    lands_s: float


class Gestures:
    def __init__(self, rng: Generator, kitchen: Kitchen) -> None:
        self._rng, self._kitchen, self._script = rng, kitchen, kitchen.script

    def free_spot(self) -> np.ndarray:
        """Clear of other cards and, while there is room, of the places for won sets."""
        kitchen = self._kitchen
        taken = [thing.at_mm for thing, _, taken_s in self._script.lying if taken_s == np.inf]
        kept = [player.set_place(column, row) for player in kitchen.players for column in range(6) for row in range(3)]
        spots = kitchen.middle_mm + self._rng.uniform(-1, 1, (400, 2)) * (kitchen.half_mm - CARD_MM * 1.2)

        def room(places: Sequence[np.ndarray | tuple[float, float]]) -> np.ndarray:
            apart_mm = np.linalg.norm(spots[:, None] - np.array(places).reshape(-1, 2), axis=2)
            return np.asarray(apart_mm.min(axis=1, initial=CARD_MM * 1.5))

        spot: np.ndarray = spots[(4 * room(taken) + room(kept)).argmax()]
        return spot

    def carry(
        self, time_s: float, hand: Hand, taken: Thing, laid: Thing, *, unseen: bool = False
    ) -> tuple[float, float]:
        """Pick a card up and lay it down, maybe turned over. Returns when it is lifted and when it is let go."""
        rng = self._rng
        start, end = (hand.behind(np.array(thing.at_mm), _PINCH_MM) for thing in (taken, laid))
        lifted_s = hand.move(time_s, start, rng.uniform(0.3, 0.5), Grip.PINCH) + rng.uniform(0.05, 0.25)
        laid_s = hand.move(lifted_s, end, rng.uniform(0.35, 0.6), Grip.PINCH)
        self._script.take(taken, lifted_s)
        self._script.carries.append(Carry(hand, lifted_s, laid_s, taken, laid))
        if not unseen:
            self._script.lay(laid, laid_s)
        hand.withdraw(laid_s + rng.uniform(0.02, 0.2))
        return lifted_s, laid_s

    def slap(self, cards: Sequence[Thing], slaps: Sequence[Slap], *, hover_from_s: float | None = None) -> list[Hand]:
        """The hands that land, one for each slap. They stay until they are told otherwise."""
        rng, hands = self._rng, []
        for slap in slaps:
            leftmost = int(np.argmin([slap.player.person.rightward @ card.at_mm for card in cards]))
            hand = slap.player.hands[slap.card != leftmost]
            place = hand.behind(cards[slap.card].at_mm + rng.normal(0, 8, 2), rng.uniform(-20, 35))
            if hover_from_s is not None and slap.lands_s - hover_from_s > 0.8 and rng.random() < 0.25:
                hand.hover(hover_from_s, hand.behind(place + rng.normal(0, 35, 2), rng.uniform(60, 200)))
            below = sum(other.card == slap.card and other.lands_s < slap.lands_s for other in slaps)
            hand.slap(slap.lands_s, place, TOUCHING_MM + below * _HAND_THICKNESS_MM)
            self._script.impacts_s.append(slap.lands_s)
            hands.append(hand)
        return hands

    def drag(self, time_s: float, hand: Hand, taken: Thing, laid: Thing, *, unseen: bool = False) -> float:
        """Slide a card under the flat hand that lies on it."""
        offset = hand.at(time_s)[:2] - taken.at_mm
        laid_s = hand.move(time_s, laid.at_mm + offset, self._rng.uniform(0.28, 0.7), arc_mm=0)
        self._script.take(taken, time_s)
        self._script.carries.append(Carry(hand, time_s, laid_s, taken, laid))
        if not unseen:
            self._script.lay(laid, laid_s)
        return hand.withdraw(laid_s + self._rng.uniform(0.1, 0.5))

    def tidy(self, time_s: float, player: Player, cards: Sequence[Thing]) -> tuple[list[Thing], float]:
        """Straighten a card with each hand. Returns them as they then lie."""
        rng, tidied, end_s = self._rng, [], time_s
        for hand, card in zip(
            player.hands, sorted(cards, key=lambda c: player.person.rightward @ c.at_mm), strict=False
        ):
            there_s = hand.move(
                time_s + rng.uniform(0, 0.3), hand.behind(np.array(card.at_mm), 45), rng.uniform(0.6, 1)
            )
            tidied.append(card.placed(card.at_mm + rng.normal(0, 3, 2), player.angle_rad))
            end_s = max(end_s, self.drag(there_s + rng.uniform(0.1, 0.3), hand, card, tidied[-1]))
        return tidied, end_s

    def fidget(self, time_s: float, player: Player) -> float:
        """Lean on the table, hover over the cards, or pass over them."""
        rng, person, ends_s = self._rng, player.person, []
        kind, stay_s = pick(rng, ("lean", "hover", "pass")), rng.uniform(0.5, 1.5)
        for hand in player.hands[: pick(rng, (1, 2, 2))]:
            ahead = hand.home[:2] + person.facing * rng.uniform(120, 260)
            anywhere = self._kitchen.middle_mm + rng.uniform(-0.7, 0.7, 2) * self._kitchen.half_mm
            if kind == "lean":
                there_s = hand.move(time_s, ahead, rng.uniform(0.5, 0.9), pick(rng, (Grip.FLAT, Grip.FIST)))
            elif kind == "hover":
                there_s = hand.move(
                    time_s, (ahead + anywhere) / 2, rng.uniform(0.5, 0.9), height_mm=rng.uniform(65, 115)
                )
            else:
                there_s, stay_s = hand.move(time_s, anywhere, rng.uniform(0.4, 0.7), Grip.POINT, height_mm=80), 0
            ends_s.append(hand.withdraw(there_s + stay_s))
        return max(ends_s)
