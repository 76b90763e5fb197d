"""Draws arms, with their shadows and blur, on a clear sheet that is laid over a photograph of the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from samples.art import paint
from samples.simulator.people.appearance import FOREARM_BOX, Appearance, Grip
from samples.simulator.people.body import Person, Pose
from samples.simulator.table.camera import View

NOBODY = -1
TRUNK = -2
_NEAREST_MM = 60  # to the lens
_BENEATH_MM = 12  # the height at which an arm is taken to catch another's shadow
_CONTACT_SHADOW_MM = 14


@dataclass(frozen=True)
class Lamp:
    """A light that casts the arms' shadows."""

    slant: tuple[float, float]
    """How far a shadow falls for each millimetre of height."""
    depth: float
    softness_mm: float


class Layer:
    """A clear sheet to draw on, from the lowest thing up. `view` is the camera's, at this sheet's own size."""

    def __init__(
        self, view: View, lamps: Sequence[Lamp], *, contact_shadow: float = 0.25, labelled: bool = False
    ) -> None:
        self._view = view
        self._contact_shadow = Lamp((0, 0), contact_shadow, _CONTACT_SHADOW_MM)
        self._lamps = lamps
        self.colours = np.zeros((view.height, view.width, 4), np.uint8)
        """BGRA, multiplied by the alpha."""
        self._shadows = [np.zeros((view.height // 2, view.width // 2), np.uint8) for _ in lamps]
        self.owners = np.full((view.height, view.width), NOBODY, np.int8) if labelled else None
        """The label of what is on top at each pixel."""

    def arm(self, pose: Pose, label: int = 0) -> None:
        if self._is_far_off(pose):
            return
        appearance = pose.person.appearance
        left = FOREARM_BOX[0]
        right = FOREARM_BOX[2]
        width_px = 8 * max(round((right - left) * appearance.size * self._view.px_per_mm / 8), 2)
        forearm = _forearm(appearance, pose.grip, width_px)
        smear = np.array([pose.side * (pose.axis[1] * pose.smear_mm[0] - pose.axis[0] * pose.smear_mm[1]), 0])
        smear[1] = pose.axis @ pose.smear_mm
        smear_px = smear * forearm.shape[1] / ((right - left) * appearance.size)
        forearm = _smeared(forearm, smear_px)
        corners_mm = pose.forearm_corners
        self._shade(cv2.extractChannel(forearm, 3), corners_mm)
        self.flat(appearance.upper_arm, self._before_lens(pose.upper_arm_corners), label)
        self.flat(forearm, corners_mm, label)

    def trunk(self, person: Person) -> None:
        self.flat(person.appearance.trunk, person.trunk_corners, TRUNK)

    def flat(self, picture: np.ndarray, corners_mm: np.ndarray, label: int = NOBODY) -> None:
        """Draw a BGRA picture, and its shadows, between four corners in space."""
        alpha = cv2.extractChannel(picture, 3)
        for lamp, shadow in zip(self._lamps, self._shadows, strict=True):
            fallen = corners_mm + corners_mm[:, 2:] * (*lamp.slant, -1)
            if cast := _warped(alpha, self._projected(fallen), shadow, 0.5):
                cv2.max(shadow[cast[0]], cast[1], shadow[cast[0]])
        if drawn := _warped(picture, self._projected(corners_mm), self.colours, 1):
            window, patch = drawn
            clear = cv2.bitwise_not(cv2.extractChannel(patch, 3))
            under = cv2.multiply(self.colours[window], cv2.merge([clear] * 4), scale=1 / 255)
            self.colours[window] = cv2.add(under, patch)
            if self.owners is not None:
                self.owners[window][clear < 140] = label

    def over(self, photograph: np.ndarray, light: np.ndarray | None = None) -> np.ndarray:
        """Return the photograph with this sheet on it. `light` is uint8 BGR at the sheet's size; 128 is as drawn."""
        passing = cv2.bitwise_not(cv2.extractChannel(self.colours, 3))
        for lamp, shadow in zip(self._lamps, self._shadows, strict=True):
            reach = 2 * round(lamp.softness_mm * self._view.px_per_mm / 4) + 1
            soft = cv2.convertScaleAbs(cv2.blur(shadow, (reach, reach)), alpha=-lamp.depth, beta=255)
            passing = cv2.multiply(passing, cv2.resize(soft, passing.shape[::-1]), scale=1 / 255)
        picture = photograph.copy()
        x, y, width, height = cv2.boundingRect(cv2.bitwise_not(passing))
        if width:
            zoom = photograph.shape[1] // self._view.width
            window = np.s_[y : y + height, x : x + width]
            size = (width * zoom, height * zoom)
            colours = cv2.cvtColor(self.colours[window], cv2.COLOR_BGRA2BGR)
            if light is not None:
                colours = cv2.multiply(colours, light[window], scale=1 / 128)
            part = picture[y * zoom : (y + height) * zoom, x * zoom : (x + width) * zoom]
            cv2.multiply(part, cv2.cvtColor(cv2.resize(passing[window], size), cv2.COLOR_GRAY2BGR), part, 1 / 255)
            cv2.add(part, cv2.resize(colours, size), part)
        return picture

    def _shade(self, alpha: np.ndarray, corners_mm: np.ndarray) -> None:
        """Cast a shape's shadows on what has been drawn so far."""
        reached = _window(self._projected(corners_mm), self.colours)
        if not (reached and self.colours[reached].any()):
            return
        heights_mm = np.maximum(corners_mm[:, 2:] - _BENEATH_MM, 0)
        for lamp in (*self._lamps, self._contact_shadow):
            fallen = corners_mm + heights_mm * (*lamp.slant, -1 if any(lamp.slant) else 0)
            if cast := _warped(alpha, self._projected(fallen), self.colours, 1):
                beneath = self.colours[cast[0]]
                if beneath.any():
                    reach = 2 * round(min(lamp.softness_mm, _CONTACT_SHADOW_MM) * self._view.px_per_mm / 2) + 1
                    light = cv2.convertScaleAbs(cv2.blur(cast[1], (reach, reach)), alpha=-lamp.depth, beta=255)
                    passing = cv2.merge([light, light, light, np.full_like(light, 255)])
                    beneath[:] = cv2.multiply(beneath, passing, scale=1 / 255)

    def _before_lens(self, corners_mm: np.ndarray) -> np.ndarray:
        """An upper arm's corners, cut short where it passes the camera."""
        camera = _camera(self._view)
        depths_mm = corners_mm @ camera[2, :3] + camera[2, 3]
        elbow_mm, shoulder_mm = depths_mm[:2].min(), depths_mm[2:].min()
        if not shoulder_mm < 2 * _NEAREST_MM < elbow_mm:
            return corners_mm
        elbow = corners_mm[1::-1]
        share = (elbow_mm - 2 * _NEAREST_MM) / (elbow_mm - shoulder_mm)
        return np.vstack([corners_mm[:2], elbow + (corners_mm[2:] - elbow) * share])

    def _is_far_off(self, pose: Pose) -> bool:
        """Whether hand and chest are beyond one edge of the picture, by more than a finger's length."""
        seen = project(self._view, np.array([pose.hand, (*pose.person.at_mm, 0)]))
        margin_px = 1.3 * pose.hand_width_mm * self._view.px_per_mm
        beyond = np.hstack([-seen, seen - (self._view.width, self._view.height)]) > margin_px
        return self.owners is None and bool(beyond.all(axis=0).any())

    def _projected(self, points_mm: np.ndarray) -> np.ndarray | None:
        seen = project(self._view, points_mm)
        return None if np.isnan(seen).any() else seen


@lru_cache(maxsize=8)
def _camera(view: View) -> np.ndarray:
    ground = view.homography()
    return np.column_stack([ground[:, :2], view.homography(1)[:, 2] - ground[:, 2], ground[:, 2]])


def project(view: View, points_mm: np.ndarray) -> np.ndarray:
    """(n, 3) points in space to pixels. Not a number for those behind the lens."""
    camera = _camera(view)
    seen = points_mm @ camera[:, :3].T + camera[:, 3]
    return np.asarray(seen[:, :2] / np.where(seen[:, 2:] > _NEAREST_MM, seen[:, 2:], np.nan))


@lru_cache(maxsize=256)
def _forearm(appearance: Appearance, grip: Grip, width_px: int) -> np.ndarray:
    picture = appearance.forearm(grip)
    scale = min(width_px / picture.shape[1], 1)
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _smeared(picture: np.ndarray, smear_px: np.ndarray) -> np.ndarray:
    reach = min(round(float(abs(smear_px).max()) / 2), picture.shape[1] // 5)
    if not reach:
        return picture
    line = np.zeros((2 * reach + 1,) * 2, np.uint8)
    paint.stroke(line, reach + np.outer((-0.5, 0.5), smear_px), (255,), 1)
    kernel = np.where(line > 100, line, 0).astype(np.float32)
    return cv2.filter2D(picture, -1, kernel / kernel.sum(), borderType=cv2.BORDER_CONSTANT)


def _warped(
    picture: np.ndarray, corners_px: np.ndarray | None, sheet: np.ndarray, scale: float
) -> tuple[tuple[slice, slice], np.ndarray] | None:
    """The picture as it lies on the sheet, and where."""
    corners = None if corners_px is None else (corners_px + 0.5) * scale - 0.5
    if corners is None or (window := _window(corners, sheet)) is None:
        return None
    rows, columns = window
    height, width = picture.shape[:2]
    outline = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5
    matrix = cv2.getPerspectiveTransform(outline, (corners - (columns.start, rows.start)).astype(np.float32))
    return window, cv2.warpPerspective(picture, matrix, (columns.stop - columns.start, rows.stop - rows.start))


def _window(corners_px: np.ndarray | None, sheet: np.ndarray) -> tuple[slice, slice] | None:
    """The part of the sheet that holds the corners, if any does."""
    if corners_px is None:
        return None
    xs, ys = corners_px.T.tolist()
    left, top = max(int(min(xs)), 0), max(int(min(ys)), 0)
    right, bottom = min(int(max(xs) + 2), sheet.shape[1]), min(int(max(ys) + 2), sheet.shape[0])
    return np.s_[top:bottom, left:right] if left < right and top < bottom else None
