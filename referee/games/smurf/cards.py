"""The four characters, and who takes whom."""

from enum import StrEnum

from referee.core.messages import Message
from referee.core.vocabulary import Trait, Vocabulary


class Character(StrEnum):
    """Who is on a card."""

    SMURF = "smurf"
    SMURFETTE = "smurfette"
    PAPA_SMURF = "papa smurf"
    GARGAMEL = "gargamel"

    def takes(self, other: "Character") -> bool:
        return other != self if self == Character.GARGAMEL else other == _TAKES[self]


CHARACTERS = frozenset(Character)
_TAKES = {
    Character.SMURF: Character.SMURFETTE,
    Character.SMURFETTE: Character.PAPA_SMURF,
    Character.PAPA_SMURF: Character.SMURF,
}
_BOX_CAST = Message("Smurf"), Message("Smurfette"), Message("Papa Smurf"), Message("Gargamel")
_OUR_CAST = Message("Cat"), Message("Mouse"), Message("Elephant"), Message("Dragon")
CASTS = [dict(zip(Character, cast, strict=True)) for cast in (_BOX_CAST, _OUR_CAST)]
"""What the box calls each character, and who has that role in our own deck."""
VOCABULARY = Vocabulary((Trait("character", tuple(Character)),), len(Character))
