"""Knows a card again: by its place, or by its colours when it has been slid along."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from referee.observation.colours import Measure
from referee.observation.layout import Card, Doubt

_MOST_SLACK_POINTS = 4.0  # that a face's errors excuse; higher takes a badly seen card for any other
_TWIN_POINTS = 6.0  # within which two faces are both backs; higher takes similar fronts for a challenge
_ALIKE_POINTS = 8.0  # over all four colours, beyond the errors; lower takes a change of light for a turned card
_TRACE_PERCENT = 1.0  # from which an ink shows; lower takes noise for it
_MANY_INKS = 3  # of the four; fewer takes playing cards for fronts
_SAME_PLACE = 0.3  # card widths


@dataclass(frozen=True)
class Likeness:
    """As much of a face as it is known again by."""

    sketch: tuple[tuple[float, ...], ...]
    slack_points: float

    @classmethod
    def of(cls, face: Measure) -> "Likeness":
        return cls(tuple(tuple(round(float(each), 1) for each in cell) for cell in face.sketch), float(_slack(face)))


def unlikeness(one: Measure | Likeness, other: Measure | Likeness) -> float:
    """Return by how many points two faces differ from place to place, whichever way round they lie."""

    def apart(cells: Iterable[Sequence[float]]) -> float:
        pairs = zip(one.sketch, cells, strict=True)
        return sum(abs(a - b) for mine, its in pairs for a, b in zip(mine, its, strict=True)) / len(one.sketch)

    return min(apart(other.sketch), apart(reversed(other.sketch)))


def is_among(face: Measure, faces: Iterable[Measure | Likeness]) -> bool:
    return any(unlikeness(face, other) < _ALIKE_POINTS + _slack(face) + _slack(other) for other in faces)


def are_many_coloured(faces: Sequence[Measure]) -> bool:
    """Return whether most show most of the inks, as Illusion's fronts do and few other games' cards."""
    inks = [sum(share.percent >= _TRACE_PERCENT for share in face.shares.values()) for face in faces]
    return 2 * sum(count >= _MANY_INKS for count in inks) > len(inks)


def are_backs(faces: Sequence[Measure]) -> bool:
    """Return whether two of them are alike, as all backs are and no fronts."""
    return any(unlikeness(*two) < _TWIN_POINTS for two in combinations(faces, 2))


def show_a_back(faces: Sequence[Measure]) -> bool:
    """Return whether one is printed like a back, or two are alike."""
    return any(face.doubt == Doubt.BACK for face in faces) or are_backs(faces)


def _slack(face: Measure | Likeness) -> float:
    if isinstance(face, Likeness):
        return face.slack_points
    if face.doubt == Doubt.BACK:  # its errors are those of the front, which does not show
        return 0
    return min(max(share.error_percent for share in face.shares.values()), _MOST_SLACK_POINTS)


def lies_at(card: Card, places: Iterable[Card]) -> bool:
    return any(card.is_within(_SAME_PLACE, place) for place in places)


def place_of_newcomer(old: Sequence[Measure], new: Sequence[Measure]) -> int:
    """Return where one card was put into a row."""

    def misfit(place: int) -> float:
        return sum(map(unlikeness, old, (*new[:place], *new[place + 1 :])))

    return min(range(len(new)), key=misfit)
