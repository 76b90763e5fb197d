"""What the detector should answer for a crop of a drawn scene."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from samples.art.paint import rotation
from samples.simulator.table.scene import Shot
from vision.core.network import Network, sigmoid
from vision.core.quads import SQUARE
from vision.detection.sides import outward
from vision.detection.surface import BEYOND_THE_FRAME, GREY_BEYOND_THE_FRAME
from vision.detection.votes import CELL_PX, UNIT_PX

_READ_WIDTH_PX = (13, 84)  # cards of this width get votes
_SILENT_WIDTH_PX = (9, 104)  # outside this they must get none; between the two, either will do
_LEAST_VISIBLE = 0.3
_WHOLE = 0.95  # share that shows; lower calls cards hard that are only hidden
_VOTING_REACH = 0.88  # cells vote within this share of the way from a card's centre to its edge
_FULL_WEIGHT_PX = 26  # a card of less than this half size has few cells, so each counts for more
_EDGE_SIGMA_PX = 1.2
_DOUBLING = np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]])


@dataclass(frozen=True, eq=False)
class Labelled:
    """A drawn scene with what the detector should answer for it."""

    image: np.ndarray
    surface: np.ndarray
    """The surface map, at half size."""
    maps: np.ndarray
    """At half size, uint8: card, edge, arm, cover."""
    owner: np.ndarray
    """(h, w): the index in `quads` of the card on top, or -1."""
    quads: np.ndarray
    visible_shares: np.ndarray


def label(shot: Shot, surface: np.ndarray) -> Labelled:
    owner = np.full(shot.layers.shape, -1, np.int16)
    edge = np.zeros(shot.layers.shape, np.float32)
    cover = np.zeros(shot.layers.shape, bool)
    for index, card in enumerate(shot.cards):
        left, top = np.maximum(card.corners.min(axis=0) - 4, 0).astype(int)
        right, bottom = np.maximum(card.corners.max(axis=0) + 5, 0).astype(int)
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
        cover[window] |= (outside < 0) & (layers > card.layer)
    maps = (np.dstack([owner >= 0, edge, shot.arms, cover & shot.clutter]) * 255).astype(np.uint8)
    maps = cv2.resize(maps, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    quads = np.array([card.corners for card in shot.cards]).reshape(-1, 4, 2)
    return Labelled(shot.image, surface, maps, owner, quads, np.array([card.visible_share for card in shot.cards]))


def hardest_place(scene: Labelled, detector: Network) -> tuple[float, np.ndarray]:
    """Return how much of a whole card the detector misses or invents at worst in a scene, from 0 to 1, and where."""
    picture = cv2.merge([scene.image, cv2.resize(scene.surface, None, fx=2, fy=2)])
    votes = detector(picture[None])[1][0].transpose(1, 2, 0)
    truth = _votes(scene.owner, scene.quads, scene.visible_shares)
    astray = abs(votes[..., 1:3] - truth[..., 1:3]).sum(axis=2) / truth[..., 10] * truth[..., 0]
    errors = np.maximum(abs(sigmoid(votes[..., 0]) - truth[..., 0]), astray).clip(0, 1) * (truth[..., 8] > 0)
    is_whole = np.r_[scene.visible_shares > _WHOLE, True]  # and last the table
    errors *= is_whole[scene.owner[CELL_PX // 2 :: CELL_PX, CELL_PX // 2 :: CELL_PX]]
    _, worst, _, cell = cv2.minMaxLoc(cv2.blur(errors, (3, 3), borderType=cv2.BORDER_CONSTANT))
    return worst, (np.array(cell) + 0.5) * CELL_PX


def crop(rng: Generator, scene: Labelled, side_px: int, around: np.ndarray | None = None) -> tuple[np.ndarray, ...]:
    """A turned and recoloured crop with its surface map, its maps at half size, and its votes; channels last."""
    size = np.array(scene.owner.shape[::-1])
    turn = np.diag(rng.choice((-1.0, 1.0), 2))[rng.permutation(2)]
    if size.min() > side_px and rng.random() < 0.4:
        turn = turn @ rotation(rng.uniform(0, 7)) * rng.uniform(0.95, 1.15)
    room = np.maximum(abs(size - side_px) / 2, 1)
    shift = rng.uniform(-1, 1, 2) * (1.15 * room if around is None else side_px / 3)
    middle = np.round(np.clip(shift if around is None else shift + around - size / 2, -room, room)) + (size - 1) / 2
    to_crop = np.c_[turn, (side_px - 1) / 2 - turn @ middle]

    def warped(
        layer: np.ndarray, matrix: np.ndarray, side: int, beyond: int, flags: int = cv2.INTER_LINEAR
    ) -> np.ndarray:
        return cv2.warpAffine(layer, matrix[:2], (side, side), flags=flags, borderValue=(beyond,) * 4)

    from_half = to_crop @ _DOUBLING
    maps = warped(scene.maps, np.linalg.inv(_DOUBLING) @ np.r_[from_half, [[0, 0, 1]]], side_px // 2, 0)
    image = warped(
        _recoloured(rng, scene.image, skin=bool(maps[..., 2].any())), to_crop, side_px, GREY_BEYOND_THE_FRAME
    )
    surface = cv2.resize(scene.surface, None, fx=2, fy=2)
    owner = warped(scene.owner, to_crop, side_px, -1, cv2.INTER_NEAREST)
    votes = _votes(owner, scene.quads @ turn.T + to_crop[:, 2], scene.visible_shares)
    return cv2.merge([*cv2.split(image), *cv2.split(warped(surface, to_crop, side_px, BEYOND_THE_FRAME))]), maps, votes


def _recoloured(rng: Generator, image: np.ndarray, *, skin: bool) -> np.ndarray:
    saturation = rng.uniform(0.5, 1.2)
    mixing = (np.eye(3) * saturation + (1 - saturation) / 3) * np.exp(rng.normal(0, 0.06, 3) + rng.normal(0, 0.15))
    mixing = mixing[rng.permutation(3)] if rng.random() < 0.5 and not skin else mixing
    tone = ((np.arange(256) / 255) ** np.exp(rng.normal(0, 0.2)) * 255).astype(np.uint8)
    return cv2.LUT(cv2.transform(image, mixing), tone)


def _votes(owner: np.ndarray, quads: np.ndarray, visible_shares: np.ndarray) -> np.ndarray:
    """For each cell: its score, 7 shape numbers, the weight of the score, of the shape, and the card's half size."""
    owners = owner[CELL_PX // 2 :: CELL_PX, CELL_PX // 2 :: CELL_PX]
    votes = np.zeros((*owners.shape, 11), np.float32)
    votes[..., 8] = votes[..., 10] = 1
    for index in np.unique(owners[owners >= 0]):
        rows, columns = np.nonzero(owners == index)
        centre = quads[index].mean(axis=0)
        axes = quads[index].T @ SQUARE / 4
        width_px = 2 * np.linalg.norm(axes, axis=0).min()
        if not _SILENT_WIDTH_PX[0] < width_px < _SILENT_WIDTH_PX[1]:
            continue
        votes[rows, columns, 8] = 0
        if not _READ_WIDTH_PX[0] < width_px < _READ_WIDTH_PX[1] or visible_shares[index] < _LEAST_VISIBLE:
            continue
        to_centre = centre - (np.c_[columns, rows] * CELL_PX + (CELL_PX - 1) / 2)
        voting = abs(to_centre @ np.linalg.inv(axes).T).max(axis=1) < _VOTING_REACH
        rows = rows[voting]
        columns = columns[voting]
        half_px = np.sqrt(abs(np.linalg.det(axes)))
        votes[rows, columns, 0] = 1
        votes[rows, columns, 1:3] = to_centre[voting] / UNIT_PX
        votes[rows, columns, 3:8] = encode_shape(axes)
        votes[rows, columns, 8:] = max(_FULL_WEIGHT_PX / half_px, 1), UNIT_PX / half_px, half_px / UNIT_PX
    return votes


def encode_shape(axes: np.ndarray) -> tuple[float, float, float, float, float]:
    """A parallelogram's two half axes (columns) as the shape numbers of `vision.detection.votes.decode_quads`."""
    left, stretches, right = np.linalg.svd(axes)
    (xx, xy), (_, yy) = left * np.log(stretches / UNIT_PX) @ left.T
    turn = left @ right
    angle = 4 * np.arctan2(turn[1, 0], turn[0, 0])
    return (xx + yy) / 2, (xx - yy) / 2, xy, np.cos(angle), np.sin(angle)
