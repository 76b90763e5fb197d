"""An endless film of a Twin It! table: hands flip cards from piles, and take matches away."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, cycle

import cv2
import numpy as np

from samples.art import paint
from samples.art.twin_it.deck import CARD_MM, PatternDeck
from samples.simulator.table import arms, arrange, surfaces
from samples.simulator.table.camera import View, random_exposure
from samples.simulator.table.scene import Scene, SceneTable, TrueCard
from samples.simulator.table.things import Thing, card
from vision.core.frame import Frame

_SEATS_RAD = (np.pi, -np.pi / 2, 0, np.pi / 2)
_PILE_MM = 6
_HAND_MM = 25  # above the table
_MATCHES_SHOWN = 4


@dataclass(frozen=True, eq=False)
class TrueFrame:
    """A frame and its truth."""

    frame: Frame
    resting: tuple[TrueCard, ...]
    """The truth: the cards that lie still, hidden by an arm or not."""


class Film:
    """An endless film of flips and matches, with no slaps."""

    def __init__(self, seed: int, deck: PatternDeck, view: View, cards: int, rate_hz: float) -> None:
        self._rng = np.random.default_rng(seed)
        self._deck = deck
        self._view = view
        self._cards = cards
        self._rate_hz = rate_hz
        self._ticks = count()
        self._table = SceneTable(view, surfaces.oak(self._rng, 1024, 1024), view.width / view.px_per_mm * 1.3, 0.04)
        exposure = random_exposure(self._rng, view, harshness=0.2)
        self._exposure = replace(exposure, blur_px=0.5, noise_levels=1)
        self._grain = self._rng.integers(0, 4, (view.height + 32, view.width, 3), np.uint8)
        self._arms = [arms.arm(self._rng) for _ in _SEATS_RAD]
        self._copies = Counter(design for sides in deck.cards for design in sides)
        self._laid: list[Thing] = []
        self._piles: list[Thing] = []
        for seat in _SEATS_RAD:
            place_px = (np.array([np.cos(seat), np.sin(seat)]) * (0.42, 0.38) + 0.5) * (view.width, view.height)
            self._piles.append(self._next_card().placed(view.to_table(place_px[None])[0], self._rng.normal(0, 0.2)))
        self._pile_bodies = [arrange.pile(self._rng, top, self._piles, _PILE_MM)[:-1] for top in self._piles]
        for _ in range(cards - len(self._piles)):
            self._laid += self._placed(self._next_card())
        self._render()

    def __iter__(self) -> Iterator[TrueFrame]:
        for seat in cycle(range(len(_SEATS_RAD))):
            yield from self._pause(1.2)
            shown = Counter(thing.design for thing in self._laid)
            matched = [design for design, copies in shown.items() if copies > 1]
            if len(matched) > _MATCHES_SHOWN or len(self._laid) + len(self._piles) > self._cards:
                design = matched[0] if len(matched) > 2 else next(iter(shown))
                for thing in [thing for thing in self._laid if thing.design == design]:
                    yield from self._take_away(seat, thing)
            else:
                yield from self._flip(seat)

    def _next_card(self) -> Thing:
        """Return a card of a stacked deck, so that twins and look-alikes of what lies on the table come often."""
        shown = Counter(thing.design or 0 for thing in self._laid + self._piles)
        left = list(self._copies - shown)
        twins = [design for design in left if design in shown]
        kin = [design for design in left if design not in shown and {design - 1, design + 1} & set(shown)]
        design = paint.pick(self._rng, paint.pick(self._rng, (twins, kin, left, left)) or left)
        return card(self._deck.faces[design], CARD_MM, design)

    def _placed(self, thing: Thing) -> list[Thing]:
        taken = [replace(other, size_mm=(CARD_MM * 1.3,) * 2) for other in self._laid + self._piles]
        return arrange.scatter(self._rng, self._view, [thing], margin_px=CARD_MM * self._view.px_per_mm, among=taken)

    def _flip(self, seat: int) -> Iterator[TrueFrame]:
        pile = self._piles[seat]
        yield from self._move(seat, self._home(seat), pile.at_mm, 0.4)
        self._piles[seat] = self._next_card().placed(pile.at_mm, pile.angle_rad)
        self._render()
        for flipped in self._placed(self._next_card()):
            yield from self._move(seat, pile.at_mm, flipped.at_mm, 0.7, flipped)
            self._laid.append(flipped)
            self._render()
            yield from self._move(seat, flipped.at_mm, self._home(seat), 0.5)

    def _take_away(self, seat: int, thing: Thing) -> Iterator[TrueFrame]:
        yield from self._move(seat, self._home(seat), thing.at_mm, 0.6)
        self._laid.remove(thing)
        self._render()
        yield from self._move(seat, thing.at_mm, self._home(seat), 0.6, thing)

    def _home(self, seat: int) -> paint.Point:
        x, y = self._piles[seat].at_mm
        return x + 190 * np.cos(_SEATS_RAD[seat]), y + 190 * np.sin(_SEATS_RAD[seat])

    def _render(self) -> None:
        """Photograph what lies still. Only arms, and what they carry, are drawn for every frame."""
        scene = Scene(self._table)
        scene.lay(*self._laid)
        for body, top in zip(self._pile_bodies, self._piles, strict=True):
            scene.lay(*body, replace(top, lift_mm=_PILE_MM))
        self._static = scene.shoot(self._rng, self._exposure)

    def _pause(self, duration_s: float) -> Iterator[TrueFrame]:
        for _ in range(round(duration_s * self._rate_hz)):
            yield self._take(self._static.image)

    def _move(
        self, seat: int, start: paint.Point, stop: paint.Point, duration_s: float, carried: Thing | None = None
    ) -> Iterator[TrueFrame]:
        """Move the fingertips from one place to another."""
        towards_seat = np.array([np.cos(_SEATS_RAD[seat]), np.sin(_SEATS_RAD[seat])])
        for progress in np.linspace(0, 1, round(duration_s * self._rate_hz)):
            place = start + np.subtract(stop, start) * (1 - np.cos(progress * np.pi)) / 2
            scene = Scene(self._table, self._static.image)
            if carried:
                scene.lay(replace(carried.placed(place, carried.angle_rad), lift_mm=12 * np.sin(progress * np.pi)))
            scene.lay(arms.reach(self._arms[seat], place + towards_seat * 85, _SEATS_RAD[seat], _HAND_MM))
            yield self._take(scene.picture)

    def _take(self, picture: np.ndarray) -> TrueFrame:
        offset = int(self._rng.integers(32))
        image = cv2.add(picture, self._grain[offset : offset + len(picture)])
        return TrueFrame(Frame(image, next(self._ticks) / self._rate_hz), self._static.cards)
