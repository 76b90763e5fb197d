"""A whole game of Memory, as a script with its truth."""

import math

import numpy as np
from numpy.random import Generator

from samples.art.paint import pick
from samples.simulator.memory.boxes import Box
from samples.simulator.people.habits import Winnings
from samples.simulator.people.handling import Handling
from samples.simulator.people.kitchen import Kitchen, Player
from samples.simulator.table.things import Thing, card

_CARD_MM = 55
_PITCH_MM = 70
_RECALL = 0.85  # the chance that a card which was shown is remembered


class SimulatedMemory:
    """A game that is played into the script as it is made, by rules of its own, so that it can check the referee."""

    def __init__(self, rng: Generator, kitchen: Kitchen, box: Box, looking_s: float) -> None:
        self._rng = rng
        self._script = kitchen.script
        self._gestures = Handling(rng, kitchen)
        back, fronts = box
        self._back = card(back, _CARD_MM, -1)
        faces = [card(front, _CARD_MM, design) for design, front in enumerate(fronts)]
        self._fronts = {place: faces[index // 2] for place, index in enumerate(rng.permutation(2 * len(faces)))}
        rows = math.isqrt(len(self._fronts) * 2 // 3) or 1
        columns = math.ceil(len(self._fronts) / rows)
        steps = np.array([divmod(place, columns)[::-1] for place in self._fronts]) - (columns / 2 - 0.5, rows / 2 - 0.5)
        self._places_mm = kitchen.middle_mm + _PITCH_MM * steps
        self._lying = {place: self._placed(self._back, place) for place in self._fronts}
        for thing in self._lying.values():
            self._script.lay(thing)
        self._remembered: set[int] = set()
        self.scores = {player.name: 0 for player in kitchen.players}
        self.turns: list[tuple[str, bool]] = []
        """Who played each, and whether they found a pair."""
        seat = 0
        time_s = 1.2
        while self._lying:
            player = kitchen.players[seat]
            time_s = self._play(player, time_s, looking_s)
            seat = seat if self.turns[-1][1] else (seat + 1) % len(kitchen.players)
            if rng.random() < 0.08:
                time_s = self._gestures.fidget(time_s, pick(rng, kitchen.players))
        self._script.duration_s = time_s + 1

    def _placed(self, thing: Thing, place: int) -> Thing:
        """Return a card as a hand lays it: a little off, and any way round."""
        angle_rad = self._rng.integers(4) * np.pi / 2 + self._rng.normal(0, 0.05)
        return thing.placed(self._places_mm[place] + self._rng.normal(0, 2, 2), angle_rad)

    def _twin_of(self, place: int) -> int:
        return next(other for other in self._lying if other != place and self._fronts[other] is self._fronts[place])

    def _choose(self) -> tuple[int, int]:
        unknown = [place for place in self._lying if place not in self._remembered]
        known_pairs = [place for place in sorted(self._remembered) if self._twin_of(place) in self._remembered]
        first = pick(self._rng, known_pairs or unknown)
        if self._twin_of(first) in self._remembered:
            return first, self._twin_of(first)
        return first, pick(self._rng, [place for place in unknown if place != first])

    def _play(self, player: Player, time_s: float, looking_s: float) -> float:
        rng = self._rng
        two = self._choose()
        is_pair = self._twin_of(two[0]) == two[1]
        self.turns.append((player.name, is_pair))
        for place in two:
            time_s = self._turn(time_s, player, place, self._fronts[place]) + rng.uniform(0.1, 0.5)
        time_s += looking_s * rng.uniform(1, 1.6)
        for place in rng.permutation(two).tolist():
            time_s = self._keep(time_s, player, place) if is_pair else self._turn(time_s, player, place, self._back)
            if not is_pair and rng.random() < _RECALL:
                self._remembered.add(place)
        self.scores[player.name] += is_pair
        return time_s + rng.uniform(0.3, 0.8)

    def _turn(self, time_s: float, player: Player, place: int, side: Thing) -> float:
        taken = self._lying[place]
        self._lying[place] = self._placed(side, place)
        return self._gestures.carry(time_s, pick(self._rng, player.hands), taken, self._lying[place])[1] + 0.2

    def _keep(self, time_s: float, player: Player, place: int) -> float:
        """Take a card to the player's winnings, which lie face up."""
        taken = self._lying.pop(place)
        self._remembered.discard(place)
        winnings = player.habits.winnings
        at_mm = player.set_place(self.scores[player.name] % 6 if winnings is Winnings.SIDE_BY_SIDE else 0, 0)
        is_away = winnings is Winnings.OUT_OF_VIEW
        laid = taken.placed(player.person.at_mm if is_away else at_mm + self._rng.normal(0, 4, 2), player.angle_rad)
        return self._gestures.carry(time_s, pick(self._rng, player.hands), taken, laid, unseen=is_away)[1] + 0.2
