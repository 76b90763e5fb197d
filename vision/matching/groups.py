"""Sorts faces into sets of identical ones, judging only the pairs that a cheap sketch finds alike."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import product

import numpy as np

from vision.matching.faces import Face
from vision.matching.matcher import DIFFERENT, LEAST_LIKENESS, SAME

_MOST_REFUSALS = 4  # once this many closer faces were not its twin, a face is not tried further
_MOST_COPIES = 3  # that count in a face's favour; more lets a crowd of copies swallow a look-alike

Groups = tuple[tuple[int, ...], ...]
Pairs = tuple[tuple[int, int], ...]


def group_faces(faces: Mapping[int, Face], odds: Callable[[Face, Face], float]) -> tuple[Groups, Pairs]:
    """Return the sets of two or more ids, and the pairs that could be neither joined nor told apart.

    Sets grow from the most alike pair down. They join on the mean word of all their pairs and any clear "no" forbids
    it, so a vague face cannot chain two look-alikes together. The more copies a design has, the likelier a face is
    to be another, so larger sets join more readily.
    """
    if len(faces) < 2:
        return (), ()
    ids = list(faces)
    sketches = np.stack([face.sketches for face in faces.values()])
    likeness = (sketches.reshape(4 * len(ids), -1) @ sketches[:, 0].T).reshape(len(ids), 4, -1).max(axis=1)
    likeness = np.maximum(likeness, likeness.T)
    firsts, seconds = np.nonzero(np.triu(likeness > LEAST_LIKENESS, 1))
    sets = [frozenset([index]) for index in range(len(ids))]
    tried: set[frozenset[int]] = set()
    refusals: Counter[int] = Counter()
    undecided = []
    for one, other in sorted(zip(firsts.tolist(), seconds.tolist(), strict=True), key=lambda pair: -likeness[pair]):
        union = sets[one] | sets[other]
        if other in sets[one] or union in tried or min(refusals[one], refusals[other]) >= _MOST_REFUSALS:
            continue
        tried.add(union)
        verdicts = []
        for a, b in sorted(product(sets[one], sets[other]), key=lambda pair: -likeness[pair]):
            verdicts.append(odds(faces[ids[a]], faces[ids[b]]))
            if verdicts[-1] <= DIFFERENT:
                break
        if np.mean(verdicts) + np.log(min(len(verdicts), _MOST_COPIES)) > SAME and min(verdicts) > DIFFERENT:
            for index in union:
                sets[index] = union
        elif np.mean(verdicts) > DIFFERENT:
            undecided.append((one, other))
        else:
            refusals.update((one, other))
    groups = sorted({tuple(sorted(ids[index] for index in members)) for members in sets if len(members) > 1})
    maybe = {sets[one] | sets[other]: (ids[one], ids[other]) for one, other in undecided if other not in sets[one]}
    return tuple(groups), tuple(sorted(maybe.values()))
