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
        """Lean on the table, hover over the cards, pass over them, point at one, square the pile, or drink."""
        rng = self._rng
        if player.mug and rng.random() < 0.5:
            return self.drink(time_s, player, player.mug)
        person = player.person
        ends_s = []
        kind = pick(rng, ("lean", "hover", "pass", "point", "square"))
        if kind == "square":
            return self._square_pile(time_s, player)
        stay_s = rng.uniform(0.5, 1.5)
        for hand in player.hands[: 1 if kind == "point" else pick(rng, (1, 2, 2))]:
            ahead = hand.home[:2] + person.facing * rng.uniform(120, 260)
            anywhere = self._kitchen.middle_mm + rng.uniform(-0.7, 0.7, 2) * self._kitchen.half_mm
            if kind == "lean":
                there_s = hand.move(time_s, ahead, rng.uniform(0.5, 0.9), pick(rng, (Grip.FLAT, Grip.FIST)))
            elif kind == "point":
                at = pick(rng, self._script.things_at(time_s)).at_mm
                height_mm = rng.uniform(10, 60)
                there_s = hand.move(time_s, hand.behind(np.array(at), 100), stay_s / 2, Grip.POINT, height_mm=height_mm)
            elif kind == "hover":
                there_s = hand.move(
                    time_s, (ahead + anywhere) / 2, rng.uniform(0.5, 0.9), height_mm=rng.uniform(65, 115)
                )
            else:
                there_s = hand.move(time_s, anywhere, rng.uniform(0.4, 0.7), Grip.POINT, height_mm=80)
                stay_s = 0
            ends_s.append(hand.withdraw(there_s + stay_s))
        return max(ends_s)

    def drink(self, time_s: float, player: Player, mug: Thing) -> float:
        """Lift the mug out of view, and put it back."""
        hand = player.hands[1]
        away = mug.placed(player.person.at_mm, 0)
        laid_s = self.carry(time_s, hand, mug, away, unseen=True)[1]
        self._script.lay(away, laid_s)
        return self.carry(laid_s + self._rng.uniform(0.3, 1), hand, away, mug)[1] + 0.3

    def _square_pile(self, time_s: float, player: Player) -> float:
        ends_s = []
        for hand in player.hands:
            beside = hand.behind(player.pile_mm + player.person.rightward * hand.side * 35, _PINCH_MM)
            moved_s = hand.move(time_s, beside, self._rng.uniform(0.3, 0.6), Grip.PINCH)
            for _ in range(3):
                moved_s = hand.move(moved_s, beside + self._rng.normal(0, 6, 2), 0.2, Grip.PINCH, arc_mm=3)
            ends_s.append(hand.withdraw(moved_s))
        return max(ends_s)
