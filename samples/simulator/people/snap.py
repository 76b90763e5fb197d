"""A game like Snap or Halli Galli: players turn cards in turn, and now and then race for one place."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
from numpy.random import Generator

from samples.art.paint import pick
from samples.simulator.other_cards import card_back, playing_card
from samples.simulator.people.appearance import FINGERTIPS_MM, Grip
from samples.simulator.people.handling import Handling
from samples.simulator.people.kitchen import Kitchen, Player
from samples.simulator.people.motion import THICKNESS_MM, TOUCHING_MM
from samples.simulator.table.clutter import round_thing
from samples.simulator.table.things import Thing, card

_CARD_MM = 60
_FACE_UP_MM = 110  # from a player's face-down pile to their own face-up one


class Prize(Enum):
    """What lies in the middle. Cards are turned onto a pile there, and else each player has a face-up pile."""

    PILE = auto()
    BELL = auto()
    BARE_SPOT = auto()


@dataclass(frozen=True)
class TrueRace:
    """The truth of one race for a place."""

    players: tuple[Player, ...]
    """From the first to land."""
    first_s: float
    gap_s: float


class SnapTable(Handling):
    """Writes turns and races into a kitchen's script."""

    def __init__(self, rng: Generator, kitchen: Kitchen, prize: Prize) -> None:
        super().__init__(rng, kitchen)
        self._deck = int(rng.integers(1 << 30))
        self._prize = prize
        self._place_mm = kitchen.middle_mm + rng.uniform(-0.2, 0.2, 2) * kitchen.half_mm
        self._back = card(card_back(self._deck, len(playing_card(self._deck, rng))), _CARD_MM, 0)
        self._tops: dict[Player | None, Thing] = {}
        for player in kitchen.players:
            self._script.lay(self._back.placed(player.pile_mm, player.angle_rad))
        if prize == Prize.PILE:
            self._tops[None] = self._next_card(self._place_mm)
            self._script.lay(self._tops[None])
        elif prize == Prize.BELL:
            self._script.lay(replace(round_thing(rng), size_mm=(75, 75)).placed(self._place_mm, 0))

    def turn(self, time_s: float, player: Player) -> float:
        """Turn a card with the right hand, and return when it is let go."""
        owner = None if self._prize == Prize.PILE else player
        laid = self._next_card(player.pile_mm + player.person.facing * _FACE_UP_MM if owner else self._place_mm)
        hand = player.hands[1]
        taken = self._back.placed(player.pile_mm, player.angle_rad)
        laid_s = self.carry(max(time_s, hand.free_from_s), hand, taken, laid)[1]
        if owner in self._tops:
            self._script.take(self._tops[owner], laid_s)
        self._tops[owner] = laid
        return laid_s

    def race(self, first_s: float, gap_s: float) -> TrueRace:
        """Land two or three left hands on the place, with the palm or the fingertips, and draw them back."""
        rng = self._rng
        seated = self._kitchen.players
        players = [seated[index] for index in rng.permutation(len(seated))][: pick(rng, (2, 2, 2, 3))]
        landings_s = first_s + np.array([0, gap_s, gap_s + rng.uniform(0.03, 0.15)])[: len(players)]
        lift_s = landings_s[-1] + rng.uniform(0.3, 0.6)
        for below, (player, lands_s) in enumerate(zip(players, landings_s, strict=True)):
            hand = player.hands[0]
            fingertips = rng.random() < player.habits.fingertip_share
            behind_mm = FINGERTIPS_MM * rng.uniform(0.85, 1.1) if fingertips else rng.uniform(-20, 35)
            grip = pick(rng, (Grip.TWO_FINGERS, Grip.FLAT)) if fingertips else Grip.FLAT
            place = hand.behind(self._place_mm + rng.normal(0, 10, 2), behind_mm)
            hand.slap(lands_s, place, TOUCHING_MM + below * THICKNESS_MM, grip)
            self._script.impacts_s.append(lands_s)
            self._script.duration_s = max(self._script.duration_s, hand.withdraw(lift_s - 0.05 * below))
        return TrueRace(tuple(players), first_s, gap_s)

    def turn_cards(self, duration_s: float) -> None:
        """Play briskly with no race: the next player starts before the last has let go, and some drink or fidget."""
        rng = self._rng
        players = self._kitchen.players
        time_s = 0.1
        turns = 0
        while time_s < duration_s:
            player = players[turns % len(players)]
            time_s = self.turn(time_s, player) + rng.uniform(-0.5, 0.2)
            turns += 1
            if rng.random() < 0.15 and (idle := pick(rng, players)) is not player:
                self.fidget(max(time_s, *(hand.free_from_s for hand in idle.hands)), idle)
        self._script.duration_s = duration_s

    def _next_card(self, place_mm: np.ndarray) -> Thing:
        face = card(playing_card(self._deck, self._rng), _CARD_MM, 1)
        return face.placed(place_mm + self._rng.normal(0, 6, 2), self._rng.uniform(0, 7))
