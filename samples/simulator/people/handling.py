"""What the players of any game do with cards. Each gesture writes itself into the script, and says when it ends."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from samples.art.paint import pick
from samples.simulator.people.appearance import Grip
from samples.simulator.people.filming import Carry
from samples.simulator.people.kitchen import Kitchen, Player
from samples.simulator.people.motion import ScriptedHand
from samples.simulator.table.things import Thing

_PINCH_MM = 62  # from a hand's middle to the card between its fingers


class Handling:
    """The gestures that every game has: carrying, dragging, pushing and fidgeting."""

    def __init__(self, rng: Generator, kitchen: Kitchen) -> None:
        self._rng = rng
        self._kitchen = kitchen
        self._script = kitchen.script

    def carry(
        self, time_s: float, hand: ScriptedHand, taken: Thing, laid: Thing, *, unseen: bool = False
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

    def drag(self, time_s: float, hand: ScriptedHand, taken: Thing, laid: Thing, *, unseen: bool = False) -> float:
        """Slide a card under the flat hand that lies on it."""
        offset = hand.at(time_s)[:2] - taken.at_mm
        laid_s = hand.move(time_s, laid.at_mm + offset, self._rng.uniform(0.28, 0.7), arc_mm=0)
        self._script.take(taken, time_s)
        self._script.carries.append(Carry(hand, time_s, laid_s, taken, laid))
        if not unseen:
            self._script.lay(laid, laid_s)
        return hand.withdraw(laid_s + self._rng.uniform(0.1, 0.5))

    def push(
        self, time_s: float, hand: ScriptedHand, taken: Sequence[Thing], shift_mm: np.ndarray, *, unseen: bool = False
    ) -> tuple[list[Thing], float]:
        """Slide some cards together, with a hand on the first. Returns them as they then lie."""
        laid = [thing.placed(thing.at_mm + shift_mm, thing.angle_rad) for thing in taken]
        there_s = hand.move(time_s, hand.behind(np.array(taken[0].at_mm), 40), self._rng.uniform(0.4, 0.6)) + 0.1
        end_s = self.drag(there_s, hand, taken[0], laid[0], unseen=unseen)
        first = self._script.carries[-1]
        for old, new in zip(taken[1:], laid[1:], strict=True):
            self._script.take(old, first.start_s)
            self._script.carries.append(replace(first, taken=old, laid=new))
            if not unseen:
                self._script.lay(new, first.end_s)
        return laid, end_s

    def fidget(self, time_s: float, player: Player) -> float:
        """Lean on the table, hover over the cards, or pass over them."""
        rng = self._rng
        person = player.person
        ends_s = []
        kind = pick(rng, ("lean", "hover", "pass"))
        stay_s = rng.uniform(0.5, 1.5)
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
                there_s = hand.move(time_s, anywhere, rng.uniform(0.4, 0.7), Grip.POINT, height_mm=80)
                stay_s = 0
            ends_s.append(hand.withdraw(there_s + stay_s))
        return max(ends_s)
