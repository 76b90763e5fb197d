"""The cards that the players have said are not twins. That holds under any source, until it is undone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from referee.core.calls import Call
from referee.observation.layout import Layout
from tabletop.engine.rulings import OpenRuling
from vision.matching.faces import Face
from vision.tracking.evidence import Evidence
from vision.tracking.not_twins import NotTwins

_MOST_CORRECTIONS = 20  # more are remembered for longer, and each is compared with every new face
_MOST_CALLS = 20  # whose faces are kept; more lets older ones be parted, and takes memory


@dataclass(eq=False)
class _TwinCorrection:
    """One tap on "Not twins"."""

    faces: NotTwins
    ruling_id: str | None
    """The call or question that it answered."""
    game_id: str | None = None
    """One from free play goes with the next game."""
    holds: bool = True
    """False while Undo has brought back the claim that it struck out."""


class TwinCorrections:
    """Each time that the players have said "Not twins", oldest first."""

    def __init__(self) -> None:
        self._corrections: list[_TwinCorrection] = []
        self._faces_of_calls: dict[tuple[float, tuple[int, ...]], Mapping[int, Face]] = {}
        """By a call's time and the cards that it offers to part. They may be gone by the tap, or have other ids."""

    @property
    def not_twins(self) -> tuple[NotTwins, ...]:
        return tuple(each.faces for each in self._corrections if each.holds)

    def part(self, card_ids: Sequence[int], layout: Layout, evidence: Evidence, ruling_id: str | None = None) -> bool:
        """Take the least alike of these out of their group. Return whether they had one."""
        if faces := _faces_of(layout.group_of(card_ids) or (), evidence.faces):
            self._add(NotTwins.among(faces, card_ids), ruling_id)
        return bool(faces)

    def note_call(self, call: Call, layout: Layout, evidence: Evidence) -> None:
        """Keep the faces that a choice of this call would part."""
        slapped = evidence.slapped_faces[-1][1] if evidence.slapped_faces else {}
        for card_ids in filter(None, (choice.parted for choice in call.choices)):
            faces = _faces_of(layout.group_of(card_ids) or card_ids, {**slapped, **evidence.faces})
            self._faces_of_calls = dict(
                [*self._faces_of_calls.items(), ((call.time_s, card_ids), faces)][-_MOST_CALLS:]
            )

    def answer(self, ruling: OpenRuling, card_ids: tuple[int, ...], layout: Layout, evidence: Evidence) -> None:
        """Part the cards of a ruling's choice, if it has any, in place of those of an earlier choice."""
        self._corrections = [each for each in self._corrections if each.ruling_id != ruling.id]
        if not ruling.is_call:
            self.part(card_ids, layout, evidence, ruling.id)
        elif faces := self._faces_of_calls.get((ruling.time_s, card_ids)):
            self._add(NotTwins.among(faces, card_ids), ruling.id)

    def take_back(self) -> bool:
        """Undo the last that holds. Return whether there was one."""
        if last := next((each for each in reversed(self._corrections) if each.holds), None):
            self._corrections.remove(last)
        return last is not None

    def follow(self, game_id: str | None, rulings: Iterable[OpenRuling]) -> None:
        """Drop those of another game, and set aside those whose claims stand again."""
        if game_id:
            self._corrections = [each for each in self._corrections if each.game_id in (None, game_id)]
        claimed = {each.id for each in rulings if each.entry or each.waiting} if self._corrections else ()
        for each in self._corrections:
            each.game_id = each.game_id or game_id
            each.holds = each.ruling_id not in claimed

    def _add(self, faces: NotTwins, ruling_id: str | None) -> None:
        self._corrections = [*self._corrections, _TwinCorrection(faces, ruling_id)][-_MOST_CORRECTIONS:]


def _faces_of(card_ids: Sequence[int], faces: Mapping[int, Face]) -> dict[int, Face]:
    """Return the faces of all of these cards, or else none."""
    return {card: faces[card] for card in card_ids} if faces.keys() >= set(card_ids) else {}
