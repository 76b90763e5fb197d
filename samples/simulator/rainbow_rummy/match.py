"""A whole game of Rainbow Rummy with spoken calls, as a script with its truth."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from referee.core.vocabulary import BACK
from referee.games.rainbow_rummy.cards import BRUSH, STRIPE, USUAL_COLOURS
from samples.art.paint import pick
from samples.art.rainbow_rummy.deck import CARDS, SIZE_MM
from samples.simulator.people.handling import Handling
from samples.simulator.people.kitchen import Kitchen
from samples.simulator.table.things import Thing, card

_ROW = 7
_CARDS_FOR_TWO = 30
_FAN_MM = 24  # from one card of a collection to the next
_UNFIT = {"rainbow": ("",), "double": ("down", "across"), "triple": ()}  # directions, for each way to win


class SimulatedRainbowRummy:
    """A game that is played into the script as it is made. It keeps the collections, to check the referee by."""

    def __init__(
        self, rng: Generator, kitchen: Kitchen, face: Callable[[str], np.ndarray], mode: str, pause_s: float
    ) -> None:
        self._rng = rng
        self._kitchen = kitchen
        self._script = kitchen.script
        self._handling = Handling(rng, kitchen)
        self._mode = mode
        self._pause_s = pause_s
        self._time_s = 2.0
        self._seat = 0
        self._things = {
            label: card(face(label), SIZE_MM[0], n) for n, label in enumerate([*dict.fromkeys(CARDS), BACK])
        }
        self._stock = rng.permutation([label for label in CARDS if label != STRIPE]).tolist()
        self._stock = self._stock[: _CARDS_FOR_TWO if len(kitchen.players) == 2 else None]
        self.collections: dict[str, list[str]] = {player.name: [] for player in kitchen.players}
        self._step_mm = np.array([SIZE_MM[0] + rng.uniform(4, 12), 0]) * pick(rng, (1, 1, -1))
        at_a_side = any(abs(player.person.facing[0]) > 0.5 for player in kitchen.players)
        pile_mm, stripe_mm = ((2.2, -108), (-2.2, -108)) if at_a_side else ((pick(rng, (4.3, -4.3)), 0), (5.5, -95))
        self._pile = replace(self._at(BACK, *pile_mm), thickness_mm=5)
        for thing in (self._pile, self._at(STRIPE, *stripe_mm)):
            self._script.lay(thing)
        self._row: list[tuple[str, Thing]] = []
        for place in range(_ROW):
            self._row.append((self._stock.pop(), self._at(BACK, place - 3)))
            self._script.lay(self._row[-1][1])
        while self._row and not self._play_row():
            self._row = [self._draw(place) for place in range(min(_ROW, len(self._stock)))]
            self._time_s += 0.5
        self._script.duration_s = self._time_s + 3

    def _at(self, label: str, steps: float, down_mm: float = 0) -> Thing:
        place = self._kitchen.middle_mm + self._step_mm * steps + (0, down_mm) + self._rng.normal(0, (1.2, 2.5))
        return self._things[label].placed(place, self._rng.normal(0, 0.03))

    def _carry(self, taken: Thing, laid: Thing, wait_s: float) -> None:
        hand = pick(self._rng, self._kitchen.players[self._seat].hands)
        self._time_s = self._handling.carry(self._time_s, hand, taken, laid)[1] + wait_s

    def _draw(self, place: int) -> tuple[str, Thing]:
        label = self._stock.pop()
        back = self._at(BACK, place - 3)
        self._carry(replace(self._pile) if self._stock else self._pile, back, pick(self._rng, (0.05, 0.05, 0.8)))
        return label, back

    def _give(self, place: int) -> None:
        """Carry a card of the row to the player whose turn it is."""
        label, thing = self._row[place]
        player = self._kitchen.players[self._seat]
        held = self.collections[player.name]
        spot = player.pile_mm + player.person.rightward * ((len(held) % 12) - 5.5) * _FAN_MM
        self._carry(thing, thing.placed(spot, player.angle_rad + self._rng.normal(0, 0.05)), 0.05)
        held.append(label)

    def _won(self) -> bool:
        def colours(held: list[str], unfit: str) -> int:
            return len({label.split()[0] for label in held if label != BRUSH and label.split()[2] != unfit})

        sizes = (colours(h, way) + h.count(BRUSH) for h in self.collections.values() for way in _UNFIT[self._mode])
        return max(sizes, default=0) >= len(USUAL_COLOURS)

    def _is_right(self, last: str, new: str) -> bool:
        """Return whether a child calls right, who mostly picks the likelier side, of number or of colour."""
        by_colour = self._rng.random() < 0.5
        old, turned = (USUAL_COLOURS.index(w[0]) if by_colour else int(w[1]) for w in (last.split(), new.split()))
        up = old + self._rng.normal(0, 1) < (3 if by_colour else 2)
        return turned != old and (turned > old) == up

    def _play_row(self) -> bool:
        """Play one row, and return whether it ends the game."""
        rng = self._rng
        players = len(self._kitchen.players)
        place = 0
        while place < len(self._row):
            label, back = self._row[place]
            self._row[place] = (
                label,
                self._things[label].placed(back.at_mm + rng.normal(0, 1.5, 2), rng.normal(0, 0.04)),
            )
            self._carry(back, self._row[place][1], self._pause_s * rng.uniform(1, 1.6))
            if rng.random() < 0.08:
                self._time_s = self._handling.fidget(self._time_s, pick(rng, self._kitchen.players))
            if label != BRUSH and (place == 0 or self._is_right(self._row[place - 1][0], label)):
                place += 1
                continue
            self._seat = (self._seat + (label != BRUSH)) % players
            self._give(place)
            if self._stock:
                self._row[place] = self._draw(round(self._steps_to(back)) + 3)
            else:
                self._close_up(place)
            if self._won():
                return True
        for index in pick(rng, (range(place), range(place)[::-1])):
            self._give(index)
        self._seat = (self._seat + 1) % players
        return self._won()

    def _steps_to(self, thing: Thing) -> float:
        return float((thing.at_mm[0] - self._kitchen.middle_mm[0]) / self._step_mm[0])

    def _close_up(self, place: int) -> None:
        del self._row[place]
        if (later := self._row[place:]) and self._rng.random() < 0.6:
            hand = pick(self._rng, self._kitchen.players[self._seat].hands)
            slid, self._time_s = self._handling.push(self._time_s, hand, [thing for _, thing in later], -self._step_mm)
            self._row[place:] = [(label, thing) for (label, _), thing in zip(later, slid, strict=True)]
        self._time_s += 0.5
