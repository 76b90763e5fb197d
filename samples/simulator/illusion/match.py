"""A whole game of Illusion, as a script with its truth."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from referee.observation.colours import Colour
from samples.art.illusion.deck import ARROWS, CARDS, ColourCard, Inks, arrow_back, arrow_card, colour_card
from samples.art.illusion.fronts import HEIGHT_MM, WIDTH_MM
from samples.art.paint import pick
from samples.simulator.people.handling import Handling
from samples.simulator.people.kitchen import Kitchen, Player
from samples.simulator.people.motion import ScriptedHand
from samples.simulator.table import arrange
from samples.simulator.table.things import Thing

_ARROWS_TO_WIN = 3
_STEP_MM = np.array([WIDTH_MM + 7, 0])
_DECK_MM = 20
_EYE_POINTS = 2.5  # how far out a player's guess is
_LONGEST_ROW = 7


class SimulatedIllusion:
    """A game that is played into the script as it is made. It keeps its own score, to check the referee by."""

    def __init__(self, rng: Generator, kitchen: Kitchen, inks: Inks, edition: int, pause_s: float) -> None:
        """The backs of a challenged row are looked at for `pause_s`."""
        self._rng = rng
        self._kitchen = kitchen
        self._inks = inks
        self._pause_s = pause_s
        self._script = kitchen.script
        self._gestures = Handling(rng, kitchen)
        self._time_s = 2.0
        self._script.table = replace(self._script.table, linear=True)
        self._stock = (colour_card(number, edition) for number in rng.permutation(CARDS).tolist())
        self._start_mm = kitchen.middle_mm - _STEP_MM * (_LONGEST_ROW / 2 + 0.2)
        self._arrows_mm = kitchen.middle_mm + (-0.25 * kitchen.half_mm[0], 1.2 * HEIGHT_MM)
        self._deck_mm = kitchen.middle_mm + (0.25 * kitchen.half_mm[0], 1.2 * HEIGHT_MM)
        self.scores = dict.fromkeys((player.name for player in kitchen.players), 0)
        self.rows: list[list[int]] = []
        """The figures on the backs of each round's row, in its colour."""
        under = colour_card(0, edition).front(inks).placed(self._deck_mm, 0)
        for thing in (
            *arrange.pile(rng, under, [under] * 4, _DECK_MM)[:-1],
            arrow_back(inks).placed(self._arrows_mm, 0),
        ):
            self._script.lay(thing)
        self._top = self._uncover(-1)
        seat = 0
        for index in rng.permutation(len(ARROWS)):
            if max(self.scores.values()) < _ARROWS_TO_WIN:
                seat = self._round(ARROWS[index], seat)
        self._script.duration_s = self._time_s

    def _uncover(self, time_s: float) -> tuple[ColourCard, Thing]:
        card = next(self._stock)
        thing = replace(card.front(self._inks).placed(self._deck_mm, self._rng.normal(0, 0.02)), lift_mm=_DECK_MM)
        self._script.lay(thing, time_s)
        return card, thing

    def _hand(self, player: Player) -> ScriptedHand:
        return pick(self._rng, player.hands)

    def _carry(self, hand: ScriptedHand, taken: Thing, laid: Thing, wait_s: float) -> float:
        """Carry a card, wait, and return when it was lifted."""
        lifted_s, laid_s = self._gestures.carry(self._time_s, hand, taken, laid)
        self._time_s = laid_s + wait_s
        return lifted_s

    def _round(self, colour: Colour, seat: int) -> int:
        """Play one round, and return the seat that takes the arrow."""
        rng = self._rng
        players = self._kitchen.players
        arrow = arrow_card(colour, self._inks).placed(self._start_mm, rng.normal(0, 0.04))
        self._carry(self._hand(players[seat]), arrow_back(self._inks).placed(self._arrows_mm, 0), arrow, 0.7)
        row: list[tuple[ColourCard, Thing]] = []
        for turn in range(int(rng.integers(3, _LONGEST_ROW + 1))):
            self._insert(players[seat], row, colour)
            seat = (seat + (turn > 0)) % len(players)
            if rng.random() < 0.2:
                self._time_s = self._gestures.fidget(self._time_s, players[seat]) + 0.3
        self.rows.append([card.printed(colour) for card, _ in row])
        hand = self._hand(players[seat])
        backs = [c.back(self._inks).placed(np.array(t.at_mm), t.angle_rad) for c, t in row]
        for index, ((_, front), back) in enumerate(zip(row, backs, strict=True)):
            self._carry(hand, front, back, pick(rng, (0.05, 0.05, 1.8)) if index == 0 else 0.05)
        self._time_s += self._pause_s
        in_order = all(a <= b for a, b in pairwise(self.rows[-1]))
        seat = (seat - in_order) % len(players)
        self._collect(players[seat], arrow, backs)
        return seat

    def _insert(self, player: Player, row: list[tuple[ColourCard, Thing]], colour: Colour) -> None:
        rng = self._rng
        card, top = self._top
        hand = self._hand(player)
        guess = card.percents[colour] + rng.normal(0, _EYE_POINTS)
        place = sum(other.percents[colour] < guess for other, _ in row)
        if later := row[place:]:
            slid, self._time_s = self._gestures.push(self._time_s, hand, [thing for _, thing in later], _STEP_MM)
            row[place:] = [(other, thing) for (other, _), thing in zip(later, slid, strict=True)]
        laid = card.front(self._inks).placed(
            self._start_mm + _STEP_MM * (place + 1) + rng.normal(0, (1, 3)), rng.normal(0, 0.025)
        )
        self._top = self._uncover(self._carry(hand, top, laid, rng.uniform(2.2, 3)))
        row.insert(place, (card, laid))

    def _collect(self, winner: Player, arrow: Thing, backs: list[Thing]) -> None:
        hand = self._hand(winner)
        person = winner.person
        away_mm = np.array([0, -self._kitchen.half_mm[1] - HEIGHT_MM])
        _, self._time_s = self._gestures.push(self._time_s, hand, backs, away_mm, unseen=True)
        place = winner.pile_mm + person.rightward * (self.scores[winner.name] - 1) * _STEP_MM[0] - person.facing * 8
        self._carry(hand, arrow, arrow.placed(place, winner.angle_rad), max(2.5, self._pause_s / 2))
        self.scores[winner.name] += 1
