"""Finds each hand in a thumbnail, even one under another: the cells of its forearm vote for where it is."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.core.arrays import Colours, Mask, Picture, Points, Vector
from vision.core.network import Network, sigmoid
from vision.hands import maps
from vision.hands.stacking import StackingReader

_CELL_AREA_PX = maps.CELL_PX**2
_MOST_TRIES = 20  # clusters of votes that are tried in one frame
_PLACE_SLACK = 0.4  # in hand widths: wider merges neighbours' stacked hands
_AXIS_SLACK = 0.22  # in radians, likewise
_ONE_HAND = 6.0  # squared distance, in those slacks, within which a vote is for the same hand
_LEAST_AREA = (0, 1.5), (0.18, 0.55)  # square hand widths, by reach; lower finds more hands, and invents more
_MOST_SPREAD = 0.8  # of a vote, in hand widths
_LEAST_VOTER = -0.4  # a cell's logit; lower finds fainter hands, and invents more
_SAME_ARM = 0.92  # cosine of two axes; lower merges two hands of one player
_MIDDLE = 0.6  # radius, in hand widths, within which another hand covers this one
_PLAIN_ARM = 2  # the logit from which a cell's colour counts; lower mixes the table in
_PLAIN_SKIN = 0.8  # the chance from which a cell is skin
_CUFF = 1.8  # hand widths up the arm, beyond which a cell is sleeve


@dataclass(frozen=True, eq=False)
class HandDetection:
    """One hand in one frame, in thumbnail pixels."""

    at: Vector
    width: float
    axis: Vector
    """A unit vector towards its elbow."""
    bearing: Vector
    """And one towards its player's chest."""
    step: float
    """How far it moved since the frame before."""
    spread: float
    """How far off `at` may be, in hand widths."""
    bare: float
    """How much of the hand itself shows, in square hand widths."""
    reach: float
    """How many hand widths of its arm are in the picture. Below zero, only fingers are."""
    skin: np.ndarray
    sleeve: np.ndarray
    """The mean log colours of the hand and of the forearm, each followed by the number of cells that show it."""
    cells: Points
    """(n, 2): the middles of the cells in which it and its forearm show."""

    @property
    def area(self) -> float:
        """Of all that shows of it and its forearm, in square hand widths."""
        return len(self.cells) * _CELL_AREA_PX / self.width**2

    def covered_by(self, other: "HandDetection") -> float:
        """The share of its middle where the other shows instead."""
        radius = _MIDDLE * self.width
        return float((np.linalg.norm(other.cells - self.at, axis=1) < radius).sum() * _CELL_AREA_PX / np.pi / radius**2)


class HandDetector:
    """The hand network and the clustering of its votes, and the network that orders two hands."""

    def __init__(self, models: Path) -> None:
        self._network = Network(models / "hands.onnx", threads=1)  # it runs beside the card detector, on every frame
        self.stacking = StackingReader(models / "stacking.onnx")

    def detect(self, now: Picture, table: Picture, before: Picture) -> tuple[list[HandDetection], Mask]:
        """Return the hands, and a uint8 mask of the arms at the thumbnail's size. See `maps.stacked`."""
        height, width = now.shape[:2]
        padded = (
            cv2.copyMakeBorder(each, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
            for each in (now, table, before)
        )
        outputs = self._network(maps.stacked(*padded).transpose(2, 0, 1)[None])[0][0]
        arms = cv2.resize(outputs[maps.ARM], None, fx=maps.CELL_PX, fy=maps.CELL_PX)[:height, :width] > 0
        rows, columns = height // maps.CELL_PX, width // maps.CELL_PX
        colours = now[maps.CELL_PX // 2 :: maps.CELL_PX, maps.CELL_PX // 2 :: maps.CELL_PX]
        return _cluster_votes(outputs[:, :rows, :columns], colours), arms.astype(np.uint8)


def _cluster_votes(outputs: np.ndarray, colours: Picture) -> list[HandDetection]:
    """Return a hand for each mode of the votes, found by mean shift from the strongest."""
    rows, columns = np.nonzero((outputs[maps.VOTER] > _LEAST_VOTER) & (outputs[maps.SPREAD] < np.log(_MOST_SPREAD)))
    cells = (np.c_[columns, rows] + 0.5) * maps.CELL_PX - 0.5
    predictions = outputs[:, rows, columns].T
    votes = cells + predictions[:, maps.OFFSET] * maps.OFFSET_PX
    axes = _unit(predictions[:, maps.AXIS])
    spreads = np.exp(predictions[:, maps.SPREAD])
    widths = np.exp(predictions[:, maps.WIDTH]) * maps.USUAL_HAND_PX
    logs = np.log(colours[rows, columns] + np.float32(16))
    bareness = sigmoid(predictions[:, maps.HAND])
    weights = sigmoid(predictions[:, maps.VOTER]) / spreads**2

    def distances(at: Vector, axis: Vector) -> np.ndarray:
        apart = ((votes - at) ** 2).sum(axis=1) / widths**2 / (_PLACE_SLACK**2 + spreads**2)
        return np.asarray(apart + ((axes - axis) ** 2).sum(axis=1) / (_AXIS_SLACK**2 + spreads**2 / 6))

    unassigned = np.ones(len(cells), bool)
    hands = list[HandDetection]()
    for _ in range(_MOST_TRIES):
        if unassigned.sum() < 4:
            break
        seed = (weights * unassigned).argmax()
        at = votes[seed]
        axis = axes[seed]
        for _ in range(3):
            shares = weights * unassigned * np.exp(-distances(at, axis) / 2)
            shares /= shares.sum()
            at = shares @ votes
            axis = _unit(shares @ axes)
        members = unassigned & (distances(at, axis) < _ONE_HAND)
        unassigned &= ~members
        unassigned[seed] = False
        width = float(shares @ widths)
        duplicate = any(np.linalg.norm(at - hand.at) < width and axis @ hand.axis > _SAME_ARM for hand in hands)
        reach = _reach_px(at, axis, np.array(outputs.shape[:0:-1]) * maps.CELL_PX) / width
        if not duplicate and members.sum() * _CELL_AREA_PX > np.interp(reach, *_LEAST_AREA) * width**2:
            mean = shares @ predictions
            step = max(float(np.exp(mean[maps.STEP])) - maps.LEAST_STEP_PX, 0)
            bare = float(bareness[members].sum() * _CELL_AREA_PX / width**2)
            inner = members & (predictions[:, maps.ARM] > _PLAIN_ARM)
            up_the_arm = (cells - at) @ axis / width
            skin, sleeve = (_mean_colour(logs[inner & part]) for part in (bareness > _PLAIN_SKIN, up_the_arm > _CUFF))
            bearing = _unit(mean[maps.BEARING])
            spread = float(shares @ spreads)
            hands.append(
                HandDetection(at, width, axis, bearing, step, spread, bare, reach, skin, sleeve, cells[members])
            )
    return hands


def _reach_px(at: Vector, axis: Vector, size: Vector) -> float:
    return float(((np.where(axis > 0, size, 0) - at) / np.copysign(np.maximum(abs(axis), 0.2), axis)).min())


def _mean_colour(logs: Colours) -> np.ndarray:
    return np.append(logs.sum(axis=0) / max(len(logs), 1), len(logs))


def _unit(vectors: Points) -> Points:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))
