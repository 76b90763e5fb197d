"""The baseline: the usual recipe, written plainly. Threshold and contours, then SIFT with RANSAC on each pair.

`python -m benchmarks.recipe scan PHOTO... --json` answers as tableref does, so that one scorer can judge both.
"""

import json
import sys
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import cv2
import numpy as np

from referee.observation.layout import Card, Layout
from tabletop.views.layouts import as_json
from vision.core import quads
from vision.core.photos import read_photo

_LEAST_AREA_PX = 900
_SIDE_PX = 128
_RATIO = 0.75  # Lowe's ratio test
_LEAST_INLIERS = 12


def find(image: np.ndarray) -> list[np.ndarray]:
    """Return the four-cornered contours, by whichever of Otsu's threshold and Canny's edges gives more."""
    grey = cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), (5, 5), 0)
    bright = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[1]
    edges = cv2.dilate(cv2.Canny(grey, 30, 90), np.ones((3, 3), np.uint8))
    return max(_outlines(bright), _outlines(edges), key=len)


def _outlines(mask: np.ndarray) -> list[np.ndarray]:
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    shapes = (cv2.approxPolyDP(each, 0.03 * cv2.arcLength(each, True), True) for each in contours)
    four = (each for each in shapes if len(each) == 4 and cv2.isContourConvex(each))
    return [each[::-1, 0].astype(float) for each in four if _LEAST_AREA_PX < cv2.contourArea(each) < mask.size / 2]


def match(image: np.ndarray, outlines: Sequence[np.ndarray]) -> tuple[tuple[int, ...], ...]:
    """Return the groups of outlines whose SIFT features fit one homography."""
    sift = cv2.SIFT.create()
    matcher = cv2.BFMatcher()
    features = [sift.detectAndCompute(quads.rectify(image, quad, _SIDE_PX), None) for quad in outlines]
    sets = [{index} for index in range(len(outlines))]
    for (one, (points, ours)), (other, (its_points, theirs)) in combinations(enumerate(features), 2):
        if min(len(points), len(its_points)) < _LEAST_INLIERS:
            continue
        good = [a for a, b in matcher.knnMatch(ours, theirs, 2) if a.distance < _RATIO * b.distance]
        if len(good) >= _LEAST_INLIERS:
            pairs = np.array([(points[each.queryIdx].pt, its_points[each.trainIdx].pt) for each in good])
            inliers = cv2.findHomography(pairs[:, 0], pairs[:, 1], cv2.RANSAC, 3)[1]
            if inliers is not None and inliers.sum() >= _LEAST_INLIERS:
                union = sets[one] | sets[other]
                sets = [union if index in union else each for index, each in enumerate(sets)]
    return tuple(sorted({tuple(sorted(each)) for each in sets if len(each) > 1}))


def read(image: np.ndarray) -> Layout:
    outlines = find(image)
    cards = tuple(Card(index, tuple(map(tuple, quad.tolist()))) for index, quad in enumerate(outlines))
    return Layout(image.shape[1], image.shape[0], cards, match(image, outlines))


if __name__ == "__main__":
    for name in (word for word in sys.argv[2:] if word != "--json"):
        print(json.dumps({"file": name, **as_json(read(read_photo(Path(name))))}))
