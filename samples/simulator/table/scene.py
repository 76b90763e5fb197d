"""Draws a scene, and says exactly what is in the picture."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from samples.art import paint
from samples.simulator.table.camera import Exposure, View, to_levels, to_light
from samples.simulator.table.things import Thing

NOTHING = -1
_MARGIN_PX = 2  # clear texels round a picture, so that its edge is blended like any other


@dataclass(frozen=True, eq=False)
class SceneTable:
    """A bare table before a camera."""

    view: View
    surface: np.ndarray
    surface_width_mm: float
    surface_angle_rad: float = 0
    shadow_slant: tuple[float, float] = (0.4, 0.5)
    """How far a shadow falls for each millimetre of height."""
    shadow_depth: float = 0.4
    linear: bool = False
    """Whether things are drawn in linear light, as a sensor sums it. It is slower, and only areas of ink need it."""

    @cached_property
    def bare(self) -> np.ndarray:
        height, width = self.surface.shape[:2]
        to_mm = np.eye(3)
        to_mm[:2, :2] = paint.rotation(self.surface_angle_rad) * self.surface_width_mm / width
        to_mm[:2, 2] = to_mm[:2, :2] @ (-width / 2, -height / 2)
        size = self.view.width, self.view.height
        return cv2.warpPerspective(self.surface, self.view.homography() @ to_mm, size, borderMode=cv2.BORDER_REFLECT)


@dataclass(frozen=True, eq=False)
class TrueCard:
    """The truth of one card in a picture."""

    corners: np.ndarray
    """(4, 2) pixels: where the straight sides meet, clockwise from the face's top left."""
    design: int | None
    visible_share: float
    layer: int
    """Its number in `Shot.layers`."""


@dataclass(frozen=True, eq=False)
class Shot:
    """A photograph and its truth."""

    image: np.ndarray
    cards: tuple[TrueCard, ...]
    layers: np.ndarray
    """(h, w): the number of the thing on top at each pixel, counted from the first laid, or `NOTHING`."""
    arms: np.ndarray
    clutter: np.ndarray
    """Both are (h, w) masks."""
    bare: np.ndarray
    """The table with no card on it."""


class Scene:
    """A table on which things are laid one over another."""

    def __init__(self, table: SceneTable, backdrop: np.ndarray | None = None) -> None:
        """A `backdrop` stands in for the bare table."""
        self.table = table
        self.things: list[Thing] = []
        self.picture = (table.bare if backdrop is None else backdrop).copy()
        self._layers = np.full(self.picture.shape[:2], NOTHING, np.int16)

    def lay(self, *things: Thing) -> None:
        for thing in things:
            self._draw(thing, len(self.things))
            self.things.append(thing)

    def glossy(self, window: tuple[slice, slice]) -> np.ndarray:
        """A mask of the cards in part of the picture."""
        return np.asarray(np.array([*(thing.role == "card" for thing in self.things), False])[self._layers[window]])

    def shoot(self, rng: Generator, exposure: Exposure) -> Shot:
        roles = np.array([*(thing.role for thing in self.things), "table"])  # the last is NOTHING's
        image = exposure.develop(rng, self.picture, self.glossy(np.s_[:, :]))
        shown_px = np.bincount(self._layers.ravel() - NOTHING, minlength=len(roles))[1:]
        cards = []
        for layer, thing in enumerate(self.things):
            if thing.role == "card" and shown_px[layer]:
                corners = self.table.view.to_pixels(thing.corners_mm, thing.lift_mm + thing.thickness_mm)
                share = min(float(shown_px[layer]) / cv2.contourArea(corners.astype(np.float32)), 1)
                cards.append(TrueCard(corners, thing.design, share, layer))
        arms, clutter = ((roles == role)[self._layers] for role in ("arm", "clutter"))
        return Shot(image, tuple(cards), self._layers.copy(), arms, clutter, self.table.bare)

    def _draw(self, thing: Thing, layer: int) -> None:
        view = self.table.view
        top_mm = thing.lift_mm + thing.thickness_mm
        corners_mm = thing.corners_mm
        depth = view.homography(top_mm)[2]
        if (corners_mm @ depth[:2] + depth[2]).min() <= 1:
            return  # part of it is behind the camera
        top, underside = (view.to_pixels(corners_mm, height) for height in (top_mm, thing.lift_mm))
        shadow = view.to_pixels(corners_mm + np.multiply(self.table.shadow_slant, top_mm))
        softness_px = 0.5 + 0.25 * max(top_mm, 0) * view.px_per_mm
        extent = np.concatenate([top, underside, shadow])
        margin = 2 + 2 * softness_px
        low = np.maximum(extent.min(axis=0) - margin, 0).astype(int)
        high = np.minimum(extent.max(axis=0) + margin + 1, (view.width, view.height)).astype(int)
        if (high <= low).any():
            return
        window = np.s_[low[1] : high[1], low[0] : high[0]]
        colours, alpha, outline = _prefiltered(thing.picture, top, linear=self.table.linear)
        size = int(high[0] - low[0]), int(high[1] - low[1])

        def warped(source: np.ndarray, corners: np.ndarray) -> np.ndarray:
            matrix = cv2.getPerspectiveTransform(outline, (corners - low).astype(np.float32))
            return cv2.warpPerspective(source, matrix, size, borderMode=cv2.BORDER_REPLICATE)

        reach = 2 * round(softness_px) + 1
        darkness = cv2.blur(cv2.blur(warped(alpha, shadow), (reach, reach)), (reach, reach))
        picture = paint.shaded(self.picture[window], 1 - darkness * self.table.shadow_depth * thing.casts_shadow)
        side_steps = min(round(float(abs(top - underside).max())), 8)
        for share in np.linspace(0, 1, side_steps, endpoint=False):
            side = warped(alpha, underside + (top - underside) * share)
            picture = paint.mixed(picture, paint.blank(*size, thing.side_colour), side)
        cover = warped(alpha, top)
        if self.table.linear:
            self.picture[window] = to_levels(paint.mixed(to_light(picture), warped(colours, top), cover))
        else:
            self.picture[window] = paint.mixed(picture, warped(colours, top), cover)
        self._layers[window][cover > 0.5] = layer


def _prefiltered(
    picture: np.ndarray, corners_px: np.ndarray, *, linear: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Colours and alpha at about the size they will be drawn, against aliasing, and their outline."""
    sides = np.linalg.norm(corners_px - np.roll(corners_px, -1, axis=0), axis=1)
    width, height = (int(np.clip(max(sides[k], sides[k + 2]) * 1.1, 2, 1024)) for k in (0, 1))
    shrinking = width < picture.shape[1]
    if linear:
        picture = cv2.merge([to_light(cv2.cvtColor(picture, cv2.COLOR_BGRA2BGR)), picture[..., 3].astype(np.float32)])
    picture = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)
    margins = (_MARGIN_PX,) * 4
    colours = cv2.copyMakeBorder(cv2.cvtColor(picture, cv2.COLOR_BGRA2BGR), *margins, cv2.BORDER_REPLICATE)
    alpha = cv2.copyMakeBorder(picture[..., 3] / np.float32(255), *margins, cv2.BORDER_CONSTANT)
    outline = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) + (_MARGIN_PX - 0.5)
    return colours, alpha, outline
