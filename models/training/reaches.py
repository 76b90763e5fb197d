"""The drawn moments that the hand network learns from: arms over a table, the frame before, and the table alone."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from models.training.scenes import SCENE_PX, table_scene
from samples.art import paint
from samples.art.paint import log_uniform, pick
from samples.simulator.people.appearance import FINGERTIPS_MM, HAND_MM, WRIST_MM, Appearance, Grip, random_appearance
from samples.simulator.people.body import LEFT, RIGHT, Person, Pose
from samples.simulator.people.layer import TRUNK, Lamp, Layer, project
from samples.simulator.table.camera import View
from samples.simulator.table.surfaces import plain, wood
from vision.hands import maps

WIDTH_PX = 224
HEIGHT_PX = 160
KNOWN = maps.CHANNELS
OWN_SIZE = maps.SPREAD
"""Further channels of the truth: where `ARM` is defined, and a weight that makes small hands count like large."""
_VOTES_FROM_MM = 290  # up the forearm
_RAISED_MM = 45
_STEEP_SHARE = 0.4
_GRIPS = (*[Grip.FLAT] * 5, Grip.PINCH, Grip.PINCH, Grip.FIST, Grip.POINT, Grip.TWO_FINGERS)


@dataclass(frozen=True, eq=False)
class Moment:
    """One frame of a drawn reach, with its truth."""

    now: np.ndarray
    table: np.ndarray
    before: np.ndarray
    truth: np.ndarray


class ReachRenderer:
    """Draws moments. Tables and arms cost more to draw than a moment does, so it keeps a changing stock of them."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._tables = deque((self._new_table() for _ in range(60)), maxlen=1500)
        self.appearances = deque((random_appearance(rng) for _ in range(60)), maxlen=500)
        self._woods = [pick(rng, (plain, wood, wood))(rng, WIDTH_PX, WIDTH_PX) for _ in range(200)]

    def restock(self) -> None:
        if self._rng.random() < 0.015:
            self._tables.append(self._new_table())
        if self._rng.random() < 0.06:
            self.appearances.append(random_appearance(self._rng))

    def moment(self) -> Moment:
        rng = self._rng
        self.restock()
        view = _random_view(rng)
        lamps = random_lamps(rng)
        contact_shadow = rng.uniform(0, 0.4)
        poses = _poses(rng, view, self.appearances)
        resting = _resting(rng, view, self.appearances) if rng.random() < 0.35 else []
        poses = [
            replace(each, hand=each.hand + np.r_[rng.normal(0, 25, 2), 0]) for each in resting if rng.random() < 0.7
        ] + poses
        earlier = [_a_frame_earlier(rng, pose) for pose in poses]
        shutter = pick(rng, (0, rng.uniform(0.1, 1), rng.uniform(0.3, 1)))
        smears = [tuple((now.hand - then.hand)[:2] * shutter) for now, then in zip(poses, earlier, strict=True)]
        carried = [self._card() if rng.random() < 0.12 else None for _ in poses]
        trunks = rng.random() < 0.4

        def drawn(arms: Sequence[Pose], smear_share: float) -> Layer:
            layer = Layer(view, lamps, contact_shadow=contact_shadow, labelled=arms is poses)
            for label, (pose, smear, card) in enumerate(zip(arms, smears, carried, strict=True)):
                if card is not None:
                    layer.flat(card, pose.on_forearm(np.array([[-35, -120], [30, -120], [30, -55], [-35, -55]])))
                layer.arm(replace(pose, smear_mm=(smear[0] * smear_share, smear[1] * smear_share)), label)
            for person in dict.fromkeys(pose.person for pose in arms) if trunks else ():
                layer.trunk(person)
            return layer

        layer = drawn(poses, pick(rng, (1, 1, 1, rng.random())))
        table = self.table()
        light = random_light(rng)
        now, before = (each.over(table, light) for each in (layer, drawn(earlier, 1)))
        remembered = self._remembered(table, before, view, lamps, resting)
        if rng.random() < 0.45:
            shade = self._shade(view)
            moved = _shifted(shade, rng.normal(0, pick(rng, (0.3, 3, 12)), 2))
            now, before = (cv2.multiply(*each, scale=1 / 255) for each in ((now, shade), (before, moved)))
        if rng.random() < 0.25:  # the camera shakes
            before = _shifted(before, rng.normal(0, pick(rng, (0.2, 0.5, 1.2)), 2))
        assert layer.owners is not None
        return Moment(now, remembered, before, _truth(view, layer.owners, poses, earlier))

    def _new_table(self) -> np.ndarray:
        return table_scene(self._rng, log_uniform(self._rng, 13, 50), sharp_share=0.9, with_arms=False).image

    def table(self) -> np.ndarray:
        rng = self._rng
        left, top = rng.integers(SCENE_PX - WIDTH_PX), rng.integers(SCENE_PX - HEIGHT_PX)
        scene: np.ndarray = np.rot90(pick(rng, self._tables), int(rng.integers(4)))
        table = scene[top : top + HEIGHT_PX, left : left + WIDTH_PX].copy()
        # Bare wood between a mat and the floor has the shape and the colour of an arm.
        turn = paint.rotation(pick(rng, (0, np.pi / 2, rng.uniform(0, 7))) + rng.normal(0, 0.05))
        from_px = 0.0
        share = pick(rng, (0.2, 0.2, 1))
        for stock, least_light in ((self._woods, 0.7), (self._tables, 0.05)):
            if rng.random() < share:
                beyond = np.zeros(table.shape[:2], np.uint8)
                from_px = from_px + rng.uniform(18, 55)
                paint.fill(beyond, paint.box(from_px, -300, 400, 300) @ turn + (WIDTH_PX / 2, HEIGHT_PX / 2), (255,))
                other = cv2.convertScaleAbs(pick(rng, stock)[:HEIGHT_PX, :WIDTH_PX], alpha=rng.uniform(least_light, 1))
                table = paint.mixed(table, other, beyond / np.float32(255))
        return table

    def _shade(self, view: View) -> np.ndarray:
        """The light, out of 255, in the shadow of what is out of view. It comes from elsewhere, in another colour."""
        rng = self._rng
        if rng.random() < 0.3:
            layer = Layer(view, ())
            for pose in _poses(rng, view, self.appearances)[:2]:
                layer.arm(pose)
            shadow = cv2.GaussianBlur(layer.colours[..., 3] / np.float32(255), (0, 0), log_uniform(rng, 0.7, 6))
        else:
            edge = paint.rough(rng, WIDTH_PX, HEIGHT_PX, rng.uniform(0.5, 3), 0.25) - rng.uniform(-0.5, 1)
            shadow = np.clip(edge * log_uniform(rng, 1.5, 30), 0, 1)
        left = rng.uniform(0.2, 0.85) ** np.exp(rng.normal(0.1, 0.2) * np.array([1, 0, -0.7]) + rng.normal(0, 0.05, 3))
        return cv2.merge([cv2.convertScaleAbs(shadow, alpha=255 * (each - 1), beta=255) for each in left])

    def _card(self) -> np.ndarray:
        x, y = self._rng.integers(SCENE_PX - 24, size=2)
        picture = cv2.cvtColor(pick(self._rng, self._tables)[y : y + 24, x : x + 24], cv2.COLOR_BGR2BGRA)
        if self._rng.random() < 0.2:  # a mug
            picture[np.hypot(*np.mgrid[-11.5:12, -11.5:12]) > 12] = 0
        return picture

    def _remembered(
        self, table: np.ndarray, before: np.ndarray, view: View, lamps: Sequence[Lamp], resting: Sequence[Pose]
    ) -> np.ndarray:
        """The table without arms, with the faults that a memory of it has, such as the hands that were `resting`."""
        rng = self._rng
        chance = rng.random()
        if chance < 0.04:  # the arms were there from the first frame
            return before
        if chance < 0.05:
            return self.table()
        layer = Layer(view, lamps)
        for _ in range(rng.poisson(1.5)):  # cards have come and gone
            middle = view.to_table(rng.random((1, 2)) * (WIDTH_PX, HEIGHT_PX))
            square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) @ paint.rotation(rng.uniform(0, 7))
            layer.flat(self._card(), np.c_[middle + square * rng.uniform(22, 45), np.zeros(4)])
        for pose in _poses(rng, view, self.appearances)[:2] if chance < 0.15 else resting if chance < 0.6 else ():
            layer.arm(pose)
        table = layer.over(table)
        if rng.random() < 0.55:
            table = cv2.multiply(table, self._shade(view), scale=1 / 255)
        return _shifted(table, rng.normal(0, pick(rng, (0.3, 1, 4)), 2)) if rng.random() < 0.3 else table


def _random_view(rng: Generator) -> View:
    """A part of a camera's picture. A phone at 45° sees the far side of the table at 65°, and its corners askew."""
    scale = log_uniform(rng, *pick(rng, [(0.22, 0.5)] * 4 + [(0.16, 1.0)]))
    if rng.random() < _STEEP_SHARE:
        return View(WIDTH_PX, HEIGHT_PX, scale, rng.uniform(42, 62), rng.normal(0, 10), rng.uniform(1.6, 3))
    tilt_deg = pick(rng, (rng.uniform(0, 15), rng.uniform(0, 48)))
    return View(WIDTH_PX, HEIGHT_PX, scale, tilt_deg, rng.normal(0, 6), rng.uniform(1.2, 3))


def _poses(rng: Generator, view: View, appearances: Sequence[Appearance]) -> list[Pose]:
    """Return arms, from the lowest up. Hands often meet on two places, as in a scramble."""
    spots = view.to_table(rng.uniform(0.05, 0.95, (2, 2)) * (WIDTH_PX, HEIGHT_PX))
    angle_rad = rng.uniform(0, 7)
    poses: list[Pose] = []
    meeting = rng.random() < 0.7
    ring_mm = max(rng.uniform(380, 650), WIDTH_PX / view.px_per_mm * rng.uniform(0.4, 0.6))
    for _ in range(pick(rng, (0, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3))):
        angle_rad += pick(rng, (rng.uniform(0.55, 1.5), rng.uniform(0.7, np.pi), rng.normal(np.pi, 0.1)))
        outward = np.array([np.cos(angle_rad), np.sin(angle_rad)])
        straight = rng.random() < 0.25
        person = Person(
            poses[0].person.appearance if poses and rng.random() < 0.15 else pick(rng, appearances),
            outward * ring_mm,
            -outward,
            0 if straight else rng.uniform(0.1, 0.65),
            rng.uniform(30 if straight else 140, 190),
        )
        order = np.argsort(spots @ person.rightward)[:: -1 if rng.random() < 0.1 else 1]
        for side, spot in zip((LEFT, RIGHT), spots[order], strict=True):
            if rng.random() < 0.75:
                anywhere = view.to_table(rng.uniform(-0.1, 1.1, (1, 2)) * (WIDTH_PX, HEIGHT_PX))[0]
                place = spot + rng.normal(0, pick(rng, (8, 15, 50)), 2) if meeting else anywhere
                place = place + outward * FINGERTIPS_MM * (rng.random() < 0.25)
                height_mm = rng.uniform(8, 35) if rng.random() < 0.65 else rng.uniform(35, 130)
                poses.append(Pose(person, side, np.r_[place, height_mm], pick(rng, _GRIPS)))
    return sorted(poses, key=lambda pose: pose.hand[2])


def _resting(rng: Generator, view: View, appearances: Sequence[Appearance]) -> list[Pose]:
    """Both hands of one player, waiting at an edge of the picture."""
    outward = np.array(pick(rng, ((1, 0), (-1, 0), (0, 1), (0, -1))))
    edge = view.to_table(((outward + outward[::-1] * rng.uniform(-0.4, 0.4) + 1) / 2 * (WIDTH_PX, HEIGHT_PX))[None])[0]
    person = Person(pick(rng, appearances), edge + outward * rng.uniform(150, 350), -outward, rng.uniform(0, 0.6))
    places = {side: edge + person.rightward * side * rng.uniform(60, 200) for side in (LEFT, RIGHT)}
    return [
        Pose(person, side, np.r_[place + outward * rng.uniform(-70, 60), 8], pick(rng, _GRIPS))
        for side, place in places.items()
    ]


def random_lamps(rng: Generator) -> list[Lamp]:
    return [
        Lamp((rng.normal(0, 0.7), rng.normal(0, 0.7)), rng.uniform(0.08, 0.65), log_uniform(rng, 3, 50))
        for _ in range(pick(rng, (0, 1, 1, 1, 2)))
    ]


def _a_frame_earlier(rng: Generator, pose: Pose) -> Pose:
    still = rng.random() < (0.2 if pose.hand[2] > _RAISED_MM else 0.45)
    step_mm = rng.uniform(0, 0.6) if still else log_uniform(rng, 1.5, pick(rng, (110, 150, 280)))
    heading = paint.rotation(rng.normal(0, pick(rng, (0.4, 0.4, 3)))) @ pose.axis
    return replace(pose, hand=pose.hand + np.r_[heading, rng.uniform(0, 0.5)] * step_mm)


def random_light(rng: Generator) -> np.ndarray:
    stops = (
        paint.clouds(rng, WIDTH_PX, HEIGHT_PX, 3)[..., None] * 0.12 + rng.normal(-0.15, 0.22) + rng.normal(0, 0.06, 3)
    )
    return np.asarray(np.clip(128 * np.exp(stops), 0, 255).astype(np.uint8))


def _shifted(picture: np.ndarray, shift_px: np.ndarray) -> np.ndarray:
    return cv2.warpAffine(picture, np.c_[np.eye(2), shift_px], picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def hand_width_px(view: View, pose: Pose) -> float:
    """Return a hand's width in the picture. It is taken from its area, since tilt shortens it one way only."""
    middle, *sides = project(view, pose.on_forearm(np.array([[0, 0], [HAND_MM, 0], [0, HAND_MM]])))
    return float(np.sqrt(abs(np.linalg.det(sides - middle))))


def _truth(view: View, owners: np.ndarray, poses: Sequence[Pose], earlier: Sequence[Pose]) -> np.ndarray:
    size = (WIDTH_PX // maps.CELL_PX, HEIGHT_PX // maps.CELL_PX)
    half = maps.CELL_PX // 2
    truth = np.zeros((size[1], size[0], maps.CHANNELS + 1), np.float32)
    truth[..., maps.ARM] = cv2.resize((owners >= 0).astype(np.float32), size, interpolation=cv2.INTER_AREA)
    cells = owners[half :: maps.CELL_PX, half :: maps.CELL_PX]
    truth[..., KNOWN] = cells != TRUNK
    for label, (pose, then) in enumerate(zip(poses, earlier, strict=True)):
        marks = pose.on_forearm(np.array([[0, 0], [0, WRIST_MM], [0, _VOTES_FROM_MM]]))
        chest = pose.hand + np.r_[pose.person.at_mm - pose.hand[:2], 0] * 0.2
        middle, wrist, end, body, was = seen = project(view, np.array([*marks, chest, then.hand]))
        rows, columns = np.nonzero(cells == label)
        if np.isnan(seen).any():
            continue
        axis = (end - middle) / np.linalg.norm(end - middle)
        width_px = hand_width_px(view, pose)
        offsets = middle - (np.c_[columns, rows] * maps.CELL_PX + half - 0.5)
        along, across = -offsets @ axis, abs(offsets @ (axis[1], -axis[0]))
        votes = (along < np.linalg.norm(end - middle)) & (across < 1.3 * width_px)
        values = np.zeros((len(rows), maps.CHANNELS), np.float32)
        values[:, maps.VOTER] = 1
        values[:, maps.HAND] = along < np.linalg.norm(wrist - middle)
        values[:, OWN_SIZE] = maps.USUAL_HAND_PX / width_px
        values[:, maps.WIDTH] = np.log(width_px / maps.USUAL_HAND_PX)
        values[:, maps.STEP] = np.log(np.linalg.norm(middle - was) + maps.LEAST_STEP_PX)
        values[:, maps.OFFSET] = offsets / maps.OFFSET_PX
        values[:, maps.AXIS] = axis
        values[:, maps.BEARING] = (body - middle) / np.linalg.norm(body - middle)
        truth[rows[votes], columns[votes], 1 : maps.CHANNELS] = values[votes, 1:]
    return truth


def varied(rng: Generator, moment: Moment) -> tuple[np.ndarray, np.ndarray]:
    """The network's input and its truth, mirrored at random and through another camera."""
    gains = np.exp(rng.normal(0, 0.12, 3) + rng.normal(0, 0.15) - pick(rng, (0, 0, rng.uniform(0, 1.3))))
    noise = log_uniform(rng, 0.3, 3)
    blur_px = pick(rng, (0, 0, rng.uniform(0.4, 1.1)))
    pictures = []
    truth = moment.truth.copy()
    drifts = (0, pick(rng, (0.01, 0.03, 0.15)), pick(rng, (0, 0.005, 0.04)))
    for picture, drift in zip((moment.now, moment.table, moment.before), drifts, strict=True):
        picture = cv2.transform(picture, np.diag(gains * np.exp(rng.normal(0, drift) + rng.normal(0, drift / 2, 3))))
        picture = cv2.GaussianBlur(picture, (0, 0), blur_px) if blur_px else picture
        row = rng.integers(len(_GRAIN) - HEIGHT_PX)
        pictures.append(cv2.addWeighted(picture, 1, _GRAIN[row : row + HEIGHT_PX], noise / 20, -6.4 * noise))
    for axis in (0, 1):
        if rng.random() < 0.5:
            pictures = [cv2.flip(picture, axis) for picture in pictures]
            truth = np.flip(truth, axis)
            truth[..., [each.start + 1 - axis for each in (maps.OFFSET, maps.AXIS, maps.BEARING)]] *= -1
    return maps.stacked(*pictures), truth


_GRAIN = np.random.default_rng(0).normal(128.5, 20, (2000, WIDTH_PX, 3)).clip(0, 255).astype(np.uint8)
