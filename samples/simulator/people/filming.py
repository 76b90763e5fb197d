"""Films what a script says happens on a table, with the faults of a real camera."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import cv2
import numpy as np
from numpy.random import Generator

from samples.simulator.people.layer import Lamp, Layer
from samples.simulator.people.motion import ScriptedHand
from samples.simulator.table.camera import Exposure
from samples.simulator.table.scene import Scene, SceneTable
from samples.simulator.table.things import Thing
from vision.core.frame import Frame

_LAYER_PX = 640  # arms are drawn about this wide, and enlarged
_SHAKE_HZ = 11
_SHAKE_S = 0.12
_SWAY_HZ = np.array([0.23, 0.61, 1.7, 4.3, 9])
_BLOCK_PX = 16  # JPEG's


@dataclass(frozen=True, eq=False)
class Carry:
    """A card in a hand, on its way from where one thing lay to where another will. It turns over if they differ."""

    hand: ScriptedHand
    start_s: float
    end_s: float
    taken: Thing
    laid: Thing

    def draw(self, layer: Layer, time_s: float) -> None:
        share = (time_s - self.start_s) / (self.end_s - self.start_s)
        ends = [
            thing.corners_mm - self.hand.at(when_s)[:2]
            for thing, when_s in ((self.taken, self.start_s), (self.laid, self.end_s))
        ]
        x, y, height_mm = self.hand.at(time_s)
        corners = (ends[0] if share < 0.5 else ends[1]) + (x, y)
        corners += (ends[1] - ends[0]).mean(axis=0) * (share - round(share))
        if self.taken.design != self.laid.design:
            hinge = (corners + corners[::-1]) / 2
            corners = hinge + (corners - hinge) * max(abs(np.cos(np.pi * share)), 0.1)
        picture = cv2.resize((self.taken if share < 0.5 else self.laid).picture, (40, 40), interpolation=cv2.INTER_AREA)
        picture = cv2.cvtColor(picture, cv2.COLOR_RGBA2mRGBA)
        layer.flat(picture, np.c_[corners, np.full(4, max(height_mm - 10, 0))])


@dataclass
class Script:
    """All that happens in a film: the table, the light, and when each hand and card moves."""

    table: SceneTable
    exposure: Exposure
    hands: list[ScriptedHand] = field(default_factory=list)
    lying: list[tuple[Thing, float, float]] = field(default_factory=list)
    """Each thing, from the lowest up, with when it is laid and when it is taken."""
    carries: list[Carry] = field(default_factory=list)
    impacts_s: list[float] = field(default_factory=list)
    duration_s: float = 0

    def lay(self, thing: Thing, time_s: float = -1) -> None:
        self.lying.append((thing, time_s, np.inf))

    def take(self, thing: Thing, time_s: float) -> None:
        self.lying = [
            (each, laid_s, min(time_s, taken_s) if each is thing else taken_s) for each, laid_s, taken_s in self.lying
        ]

    def things_at(self, time_s: float) -> list[Thing]:
        return [thing for thing, laid_s, taken_s in self.lying if laid_s <= time_s < taken_s]


@dataclass(frozen=True)
class Camera:
    """A video camera's rate and faults."""

    rate_hz: float = 30
    shutter: float = 0.6
    """The share of a frame's time for which it is open."""
    shake_px: float = 0
    dropped_share: float = 0
    exposure_swing: float = 0
    """How much the picture's brightness hunts, as a share."""
    sway: float = 0
    """Of a camera in somebody's hand: how far the picture wanders, as a share of its width."""


def film(rng: Generator, script: Script, camera: Camera, ticks: Iterable[int] | None = None) -> Iterator[Frame]:
    """Yield the frames until the script ends: all, or only those with these rising numbers."""
    view = script.table.view
    table = script.table
    zoom = max(round(view.width / _LAYER_PX), 1)
    small = replace(view, width=view.width // zoom, height=view.height // zoom, px_per_mm=view.px_per_mm / zoom)
    lamps = [Lamp(table.shadow_slant, table.shadow_depth, rng.uniform(8, 40))]
    light = cv2.convertScaleAbs(cv2.resize(script.exposure.gain, (small.width, small.height)) ** (1 / 2.2), alpha=128)
    static = _StaticScene(rng, script)
    grain = np.empty((view.height + 64, view.width, 3), np.uint8)
    cv2.setRNGSeed(int(rng.integers(1 << 31)))
    cv2.randn(grain, np.full(3, 16), np.full(3, script.exposure.noise_levels))
    shake_direction = rng.normal(0, 0.7, 2)
    hunting_hz = rng.uniform(0.2, 0.6)
    phases = rng.uniform(0, 2 * np.pi, (4, len(_SWAY_HZ))) if camera.sway else np.zeros((4, len(_SWAY_HZ)))
    for tick in ticks or count():
        if (time_s := tick / camera.rate_hz) > script.duration_s:
            return
        if tick and rng.random() < camera.dropped_share:
            continue
        layer = Layer(small, lamps)
        for carry in script.carries:
            if carry.start_s <= time_s < carry.end_s:
                carry.draw(layer, time_s)
        for hand in sorted(script.hands, key=lambda hand: hand.depth(time_s)):
            layer.arm(hand.pose(time_s, camera.shutter / camera.rate_hz))
        for person in dict.fromkeys(hand.person for hand in script.hands):
            layer.trunk(person)
        image = layer.over(static.at(time_s), light)
        if abs(shake_px := camera.shake_px * _shake(script.impacts_s, time_s)) > 0.2 or camera.sway:
            move = _swayed(camera.sway, phases, time_s, view.width, view.height)
            move[:, 2] += shake_direction * shake_px
            image = cv2.warpAffine(image, move, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        gain = 1 + camera.exposure_swing * np.sin(2 * np.pi * hunting_hz * time_s)
        row = rng.integers(64)
        yield Frame(cv2.addWeighted(image, gain, grain[row : row + view.height], 1, -16, image), time_s)


def _swayed(sway: float, phases: np.ndarray, time_s: float, width: int, height: int) -> np.ndarray:
    """The (2, 3) shift, turn and zoom of a hand-held picture. Slow waves are the larger, and it is cropped to fit."""
    x, y, turn, zoom = sway * np.sin(2 * np.pi * _SWAY_HZ * time_s + phases) @ (_SWAY_HZ / _SWAY_HZ[0]) ** -1.0
    move = cv2.getRotationMatrix2D((width / 2, height / 2), np.degrees(turn), 1 + 3 * sway + zoom / 2)
    move[:, 2] += (x * width, y * width)
    return np.asarray(move)


def _shake(impacts_s: Sequence[float], time_s: float) -> float:
    since_s = np.array([time_s - impact_s for impact_s in impacts_s if 0 < time_s - impact_s < 1])
    return float(np.clip((np.sin(2 * np.pi * _SHAKE_HZ * since_s) * np.exp(-since_s / _SHAKE_S)).sum(), -1, 1))


class _StaticScene:
    """A photograph of what lies still, taken again only where that changes."""

    def __init__(self, rng: Generator, script: Script) -> None:
        self._rng = rng
        self._script = script
        self._things = script.things_at(0)
        view = script.table.view
        self._image = np.empty((view.height, view.width, 3), np.uint8)
        self._render(np.zeros(2, int), np.array([view.width, view.height]), 0)

    def at(self, time_s: float) -> np.ndarray:
        before = self._things
        self._things = self._script.things_at(time_s)
        for thing in [each for each in before + self._things if (each in before) != (each in self._things)]:
            corners = self._script.table.view.to_pixels(thing.corners_mm, thing.lift_mm)
            low, high = corners.min(axis=0) // _BLOCK_PX - 1, corners.max(axis=0) // _BLOCK_PX + 2
            self._render(low.astype(int) * _BLOCK_PX, high.astype(int) * _BLOCK_PX, _BLOCK_PX)
        return self._image

    def _render(self, low: np.ndarray, high: np.ndarray, margin_px: int) -> None:
        view = self._script.table.view
        exposure = self._script.exposure

        def window(more_px: int) -> tuple[slice, slice]:
            left, top = np.maximum(low - more_px, 0)
            right, bottom = np.maximum(high + more_px, 0)
            return np.s_[top:bottom, left:right]

        outer = window(margin_px)
        scene = Scene(self._script.table)
        reach_px = 150 * view.px_per_mm
        if not self._image[window(0)].size:
            return
        for thing in self._things:
            at_px = view.to_pixels(np.array([thing.at_mm]))[0]
            if thing.role == "clutter" or ((low - reach_px < at_px) & (at_px < high + reach_px)).all():
                scene.lay(thing)
        local = replace(exposure, gain=exposure.gain[outer], glare=exposure.glare[outer], noise_levels=0)
        scene.picture[outer] = local.develop(self._rng, scene.picture[outer], scene.glossy(outer))
        self._image[window(0)] = scene.picture[window(0)]
