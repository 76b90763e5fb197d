"""A whole game by the Smurf rules, as a script with its truth."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.random import Generator

from referee.core.vocabulary import BACK
from samples.art.paint import pick
from samples.art.smurf.deck import CARDS, SIZE_MM
from samples.simulator.people.handling import Handling
from samples.simulator.people.kitchen import Kitchen, Player
from samples.simulator.table.things import Thing, card

_TAKES = {"smurf": "smurfette", "smurfette": "papa smurf", "papa smurf": "smurf"}


@dataclass(frozen=True)
class TrueHand:
    """The truth of one hand: who turned which cards, who took them, and the piles after it."""

    seats: tuple[int, int]
    cards: tuple[str, str]
    taker: int | None
    piles: tuple[int, ...]


def _hands(deck: Sequence[str], players: int) -> Iterator[TrueHand]:
    """Yield a game's hands, by rules of its own, so that it can check the referee."""
    piles = [deque(deck[seat::players]) for seat in range(players)]
    one = 0
    other = 1
    while True:
        stakes: list[tuple[str, str]] = []
        while True:
            stakes.append(cards := (piles[one].popleft(), piles[other].popleft()))
            if len(stakes) == 1:
                won = [a != b and b != "gargamel" and _TAKES.get(a, b) == b for a, b in (cards, cards[::-1])]
            else:
                won = [each == stakes[0][0] for each in cards]
            if won[0] == won[1]:
                won = [bool(piles[one]), bool(piles[other])]
            taker = None if won[0] == won[1] else one if won[0] else other
            for pair in stakes if not all(won) else ():
                for seat, each in zip((one, other), pair, strict=True):
                    piles[seat if taker is None else taker].append(each)
            yield TrueHand((one, other), cards, taker, tuple(map(len, piles)))
            if not all(won):
                break
        left = [seat for seat in [*range(other, players), *range(other)] if piles[seat]]
        if len(left) == 1:
            return
        one, other = left[:2]


class SimulatedSmurf:
    """A game that is played into the script as it is made, shuffled until it is of a length worth filming."""

    def __init__(
        self,
        rng: Generator,
        kitchen: Kitchen,
        face: Callable[[str], np.ndarray],
        cards: int,
        lengths: range,
        pause_s: float,
    ) -> None:
        self._rng = rng
        self._kitchen = kitchen
        self._script = kitchen.script
        self._handling = Handling(rng, kitchen)
        self._things = {
            label: card(face(label), SIZE_MM[0], n) for n, label in enumerate([*dict.fromkeys(CARDS), BACK])
        }
        self.hands: list[TrueHand] = []
        while len(self.hands) not in lengths:
            deck = rng.permutation(CARDS)[:cards].tolist()
            self.hands = list(islice(_hands(deck, len(kitchen.players)), lengths.stop))
        self.scores = {player.name: pile for player, pile in zip(kitchen.players, self.hands[-1].piles, strict=True)}
        self._lying: list[Thing] = []
        self._spots_mm = rng.uniform(45, 75, len(kitchen.players))
        for player in kitchen.players:
            self._script.lay(self._pile(player))
        time_s = 2.0
        for hand in self.hands:
            time_s = self._play(hand, time_s, pause_s)
        self._script.duration_s = time_s + 1

    def _pile(self, player: Player) -> Thing:
        return replace(self._things[BACK].placed(player.pile_mm, player.angle_rad), thickness_mm=4)

    def _play(self, hand: TrueHand, time_s: float, pause_s: float) -> float:
        rng = self._rng
        players = self._kitchen.players
        starts_s = rng.permutation([0, pick(rng, (0.05, 0.15, 0.4, 1.5))]) + time_s
        middle = self._kitchen.middle_mm
        one, other = (players[seat] for seat in hand.seats)
        between = (one.pile_mm - other.pile_mm) / np.linalg.norm(one.pile_mm - other.pile_mm)
        for seat, label, start_s, side in zip(hand.seats, hand.cards, starts_s, (1, -1), strict=True):
            player = players[seat]
            place = middle + side * between * self._spots_mm[seat] + rng.normal(0, 6, 2)
            laid = self._things[label].placed(place, player.angle_rad + rng.normal(0, 0.15))
            time_s = max(time_s, self._handling.carry(start_s, player.hands[seat % 2], self._pile(player), laid)[1])
            self._lying.append(laid)
        self._script.lying.sort(key=lambda each: each[1])
        time_s += pause_s * rng.uniform(1, 1.6)
        if hand.taker is not None and rng.random() < 0.85:  # else they are left, to be sorted out later
            taker = players[hand.taker]
            shift_mm = taker.pile_mm - taker.person.facing * 120 - self._lying[-1].at_mm
            time_s = self._handling.push(time_s, pick(rng, taker.hands), self._lying[::-1], shift_mm, unseen=True)[1]
            self._lying = []
        return self._handling.fidget(time_s, pick(rng, players)) if rng.random() < 0.08 else time_s
