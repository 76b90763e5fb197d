"""What the detector should answer for a crop of a drawn scene."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from samples.table.scene import Shot
from vision.detection.sides import outward
from vision.detection.votes import CELL_PX, UNIT_PX
from vision.quads import SQUARE

CROP_PX = 192
_READ_WIDTH_PX = (13, 84)  # cards of this width get votes
_SILENT_WIDTH_PX = (9, 104)  # outside this they must get none; between the two, either will do
_LEAST_VISIBLE = 0.45
_VOTING_REACH = 0.8  # cells vote within this share of the way from a card's centre to its edge
_EDGE_SIGMA_PX = 1.2


@dataclass(frozen=True, eq=False)
class Labelled:
    image: np.ndarray
    maps: np.ndarray
    """(h, w, 3) uint8: card, edge, arm."""
    owner: np.ndarray
    """(h, w): the index in `quads` of the card on top, or -1."""
    quads: np.ndarray
    visible_shares: np.ndarray


def label(shot: Shot) -> Labelled:
    owner, edge = np.full(shot.layers.shape, -1, np.int16), np.zeros(shot.layers.shape, np.float32)
    for index, card in enumerate(shot.cards):
        left, top = np.maximum(card.corners.min(axis=0) - 4, 0).astype(int)
        right, bottom = (card.corners.max(axis=0) + 5).astype(int)
        window = np.s_[top:bottom, left:right]
        layers = shot.layers[window]
        y, x = np.indices(layers.shape, np.float32)
        normals = outward(card.corners)
        offsets = ((card.corners - (left, top)) * normals).sum(axis=1)
        outside = np.max([x * nx + y * ny - d for (nx, ny), d in zip(normals, offsets, strict=True)], axis=0)
        own = layers == card.layer
        shows = (layers <= card.layer) | cv2.dilate(own.astype(np.uint8), np.ones((3, 3))).astype(bool)
        edge[window] = np.maximum(edge[window], np.exp(-0.5 * np.minimum((outside / _EDGE_SIGMA_PX) ** 2, 40)) * shows)
        owner[window][own] = index
    maps = (np.dstack([owner >= 0, edge, shot.arms]) * 255).astype(np.uint8)
    quads = np.array([card.corners for card in shot.cards]).reshape(-1, 4, 2)
    return Labelled(shot.image, maps, owner, quads, np.array([card.visible_share for card in shot.cards]))


def crop(rng: Generator, scene: Labelled) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A flipped and recoloured crop, its maps at half size, and its votes (see `_votes`); channels last."""
    left, top = np.clip(rng.integers(-20, len(scene.image) - CROP_PX + 20, 2), 0, len(scene.image) - CROP_PX)
    layers = [whole[top : top + CROP_PX, left : left + CROP_PX] for whole in (scene.image, scene.maps, scene.owner)]
    quads = scene.quads - (left, top)
    for axis in np.flatnonzero(rng.random(2) < 0.5).tolist():
        layers = [np.flip(layer, 1 - axis) for layer in layers]
        quads[..., axis] = CROP_PX - 1 - quads[..., axis]
    if rng.random() < 0.5:
        layers, quads = [layer.swapaxes(0, 1) for layer in layers], quads[..., ::-1]
    image, maps, owner = (np.ascontiguousarray(layer) for layer in layers)
    if rng.random() < 0.3 and not maps[..., 2].any():
        image = image[..., rng.permutation(3)]
    saturation = rng.uniform(0.5, 1.2)
    mixing = (np.eye(3) * saturation + (1 - saturation) / 3) * np.exp(rng.normal(0, 0.06, 3) + rng.normal(0, 0.15))
    tone = ((np.arange(256) / 255) ** np.exp(rng.normal(0, 0.2)) * 255).astype(np.uint8)
    image = cv2.LUT(cv2.transform(image, mixing), tone)
    maps = cv2.resize(maps, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return image.astype(np.float32), maps / np.float32(255), _votes(owner, quads, scene.visible_shares)


def _votes(owner: np.ndarray, quads: np.ndarray, visible_shares: np.ndarray) -> np.ndarray:
    """For each cell: its score, 7 shape numbers, the weight of the score, of the shape, and the card's half size."""
    owners = owner[CELL_PX // 2 :: CELL_PX, CELL_PX // 2 :: CELL_PX]
    votes = np.zeros((*owners.shape, 11), np.float32)
    votes[..., 8] = votes[..., 10] = 1
    for index in np.unique(owners[owners >= 0]):
        rows, columns = np.nonzero(owners == index)
        centre, axes = quads[index].mean(axis=0), quads[index].T @ SQUARE / 4
        width_px = 2 * np.linalg.norm(axes, axis=0).min()
        if not _SILENT_WIDTH_PX[0] < width_px < _SILENT_WIDTH_PX[1]:
            continue
        votes[rows, columns, 8] = 0
        if not _READ_WIDTH_PX[0] < width_px < _READ_WIDTH_PX[1] or visible_shares[index] < _LEAST_VISIBLE:
            continue
        to_centre = centre - (np.c_[columns, rows] * CELL_PX + (CELL_PX - 1) / 2)
        voting = abs(to_centre @ np.linalg.inv(axes).T).max(axis=1) < _VOTING_REACH
        rows, columns, half_px = rows[voting], columns[voting], np.sqrt(abs(np.linalg.det(axes)))
        votes[rows, columns, 0] = 1
        votes[rows, columns, 1:3] = to_centre[voting] / UNIT_PX
        votes[rows, columns, 3:8] = encode_shape(axes)
        votes[rows, columns, 8:] = 1, UNIT_PX / half_px, half_px / UNIT_PX
    return votes


def encode_shape(axes: np.ndarray) -> tuple[float, float, float, float, float]:
    """A parallelogram's two half axes (columns) as the shape numbers of `vision.detection.votes.decode_quads`."""
    left, stretches, right = np.linalg.svd(axes)
    (xx, xy), (_, yy) = left * np.log(stretches / UNIT_PX) @ left.T
    turn = left @ right
    angle = 4 * np.arctan2(turn[1, 0], turn[0, 0])
    return (xx + yy) / 2, (xx - yy) / 2, xy, np.cos(angle), np.sin(angle)
