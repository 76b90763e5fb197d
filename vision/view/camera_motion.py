"""Follows the camera itself: shaken on its stand, held in a hand, or knocked aside."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from referee.observation.observation import CameraMotion
from vision.core import quads
from vision.core.arrays import Mask, Picture, Points, dilated, size_of
from vision.core.frame import Frame, Size
from vision.core.poses import FIRST_POSE, Pose, for_shrunk, move_between
from vision.view.registration import Features, register

_LOGS = np.round(np.log(np.arange(256) / 16 + 1) * 90).astype(np.uint8)
_FLAT = 128  # the level of a featureless place, in `_detail`
_CORNERS = 80  # more place the camera better, and more slowly
_WINDOW = (11, 11)
_LEAST_CONTRAST = 4  # of a corner; lower follows the noise on a plain table
_QUIET = 0.1  # of its contrast, by which an unmoved corner differs; lower costs time, and higher misses slow drift
_FOLLOWED = 0.9  # the same, for one that is found again; higher follows what has covered it
_STILL_PX = 0.1  # lower lets noise move the camera
_STAYED = 0.1  # share of the corners; if so many did not go along, it was the cards or a sleeve that moved
_FEWEST_STAYED = 3
_AGREEING = 0.25  # share that must confirm a move; lower takes chance for a move
_FEWEST_AGREEING = 6
_LEAST_SPREAD = 0.05  # of the picture: a card or a row that slides over a plain cloth covers less
_KEYFRAME_S = 1.0  # shorter costs time, and adds up more small errors
_SEARCH_S = 0.25  # between searches for a table that has been lost; each takes some 15 ms
_LOST_S = 2.0  # longer still finds it after a clumsier knock, and takes up a changed scene later
_LEAST_MOVE = 0.02  # of the longer side; smaller moves add up until they reach it
_SHAKE_S = 0.3  # a shake has died away by then
_REST_S = 2.0  # without any move, for a camera to be on a stand; lower takes a steady hand for one


@dataclass(frozen=True, eq=False)
class _Keyframe:
    """A thumbnail against which later ones are placed, so that a shake leaves no error behind."""

    time_s: float
    pose: Pose
    thumbnail: Picture
    detail: Picture
    corners: Points
    contrasts: np.ndarray
    """By how much each corner changes when it is shifted by a pixel each way."""

    @classmethod
    def of(cls, frame: Frame, pose: Pose, detail: Picture, arms: Mask) -> "_Keyframe":
        clear = ~dilated(cv2.resize(arms, size_of(detail)), _WINDOW[0])
        found = cv2.goodFeaturesToTrack(detail, _CORNERS, 0.01, 1.5 * _WINDOW[0], mask=clear.view(np.uint8))
        corners = np.empty((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        contrasts = _differences(detail, np.roll(detail, (1, 1), axis=(0, 1)), corners)
        strong = contrasts >= _LEAST_CONTRAST
        return cls(frame.time_s, pose, frame.thumbnail, detail, corners[strong], contrasts[strong])

    def follow(self, detail: Picture, guesses: Points, levels: int) -> Points:
        """Return where its corners are in a later picture, or NaN. Each level doubles how far they are sought."""
        flags = cv2.OPTFLOW_USE_INITIAL_FLOW
        places, found, errors = cv2.calcOpticalFlowPyrLK(
            self.detail, detail, self.corners, guesses.copy(), winSize=_WINDOW, maxLevel=levels, flags=flags
        )
        return np.where((found > 0) & (errors < _FOLLOWED * self.contrasts[:, None]), places, np.float32("nan"))

    def fit(self, places: Points) -> Iterator[np.ndarray]:
        """Yield the homography on which enough of its corners, far enough apart, agree, if there is one."""
        found = ~np.isnan(places[:, 0])
        quorum = max(_AGREEING * len(places), _FEWEST_AGREEING)
        if found.sum() < quorum:
            return
        rigid, agree = cv2.estimateAffinePartial2D(self.corners[found], places[found], ransacReprojThreshold=1)
        starts, ends = (each[found][agree.ravel() > 0] for each in (self.corners, places))
        if len(starts) >= quorum and cv2.contourArea(cv2.convexHull(starts)) > _LEAST_SPREAD * self.detail.size:
            whole = quads.whole(size_of(self.detail))  # where no corner says otherwise, the picture moves rigidly
            yield cv2.findHomography(np.r_[starts, whole], np.r_[ends, whole @ rigid[:, :2].T + rigid[:, 2]])[0]

    def misfit(self, detail: Picture, move: np.ndarray) -> float:
        """Return how much a later picture differs from it, once it has been moved so."""
        moved = cv2.warpPerspective(self.detail, move, size_of(detail), borderValue=(_FLAT,))
        return cv2.norm(moved, detail, cv2.NORM_L1)


class CameraTracker:
    """A tracker of one source's pose, by corners that it follows from a keyframe. Frames must be of one size."""

    def __init__(self, first: Frame) -> None:
        self.pose = FIRST_POSE
        """The same object for as long as the camera has not moved."""
        self._shrink = first.thumbnail_shrink
        self._placed = _detail(first.thumbnail)
        """Of the last frame that was placed."""
        self._keyframe = _Keyframe.of(first, self.pose, self._placed, np.zeros((1, 1), np.uint8))
        self._searched_s = -math.inf
        self._reported = self.pose
        self._near_s = first.time_s
        """When it last pointed about as it did at the last report."""
        self._moved_s = first.time_s
        self._has_rested = True
        """Whether it has stood still since the last report."""

    def update(self, frame: Frame, arms: Mask) -> CameraMotion | None:
        """Follow the camera to this frame, and return how it has moved once that amounts to something that lasts."""
        detail = _detail(frame.thumbnail)
        key = self._keyframe
        before = self.pose
        is_placed = self._place(frame, detail)
        if self.pose is not before:
            self._moved_s = frame.time_s
        self._has_rested |= frame.time_s - self._moved_s > _REST_S
        if not 0 <= frame.time_s - key.time_s < (_KEYFRAME_S if is_placed else _KEYFRAME_S + _LOST_S):
            self._keyframe = _Keyframe.of(frame, self.pose, detail, arms)
            self._placed = detail
        return self._report(frame.size, frame.time_s)

    def _place(self, frame: Frame, detail: Picture) -> bool:
        """Bring the pose up to date, and return whether the keyframe could be found in this frame."""
        key = self._keyframe
        if not len(key.corners):
            return True
        unmoved = for_shrunk(move_between(key.pose, self.pose), self._shrink)
        last = quads.mapped(key.corners, unmoved)
        quiet = np.mean(_differences(self._placed, detail, last) <= 1 + _QUIET * key.contrasts)
        if quiet > 0.5:
            return True
        near = key.follow(detail, last, levels=0)
        if np.sum(np.linalg.norm(near - last, axis=1) < _STILL_PX) >= max(_STAYED * len(last), _FEWEST_STAYED):
            return True
        moves = [move for places in (near, key.follow(detail, last, levels=2)) for move in key.fit(places)]
        if not moves and quiet < _STAYED:
            moves = self._search(frame)
        if not moves:
            return False
        # On a printed cloth the corners agree just as well one repeat further on, but the whole picture does not.
        if (move := min([unmoved, *moves], key=lambda each: key.misfit(detail, each))) is not unmoved:
            self.pose = for_shrunk(move, 1 / self._shrink) @ key.pose
            self._placed = detail
        return True

    def _search(self, frame: Frame) -> list[np.ndarray]:
        """Return a move from the keyframe that is too large to be followed, if one is found."""
        if 0 <= frame.time_s - self._searched_s < _SEARCH_S:
            return []
        self._searched_s = frame.time_s
        now = frame.thumbnail
        move = register(_features(self._keyframe.thumbnail), _features(now), _LEAST_SPREAD * math.prod(size_of(now)))
        return [] if move is None else [np.r_[move, [[0, 0, 1]]]]

    def _report(self, size: Size, time_s: float) -> CameraMotion | None:
        corners = quads.whole(size)
        moved = quads.mapped(corners, move_between(self._reported, self.pose))
        if np.linalg.norm(moved - corners, axis=1).max() < _LEAST_MOVE * max(size):
            self._near_s = time_s
        if time_s - self._near_s < _SHAKE_S:
            return None
        matrix = np.linalg.lstsq(np.c_[corners, np.ones(4)], moved, rcond=None)[0].T
        motion = CameraMotion(tuple(map(tuple, matrix.tolist())), size, self._has_rested)
        self._reported = self.pose
        self._near_s = time_s
        self._has_rested = False
        return motion


def _detail(thumbnail: Picture) -> Picture:
    """Return it in grey, without its exposure and soft shadows."""
    logs = cv2.LUT(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY), _LOGS)
    return cv2.addWeighted(logs, 2, cv2.blur(logs, _WINDOW), -2, _FLAT)


def _differences(one: Picture, other: Picture, places: Points) -> np.ndarray:
    """Return their mean difference round each place."""
    x, y = places.clip(0, np.subtract(size_of(one), 1)).astype(int).T
    return np.asarray(cv2.blur(cv2.absdiff(one, other), _WINDOW)[y, x], float)


def _features(thumbnail: Picture) -> Features:
    found, descriptors = cv2.SIFT.create(5 * _CORNERS).detectAndCompute(thumbnail, None)
    return np.array([point.pt for point in found], np.float32), descriptors
