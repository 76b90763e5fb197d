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
        return other in _TAKES[self]


_TAKES = {
    Character.SMURF: {Character.SMURFETTE},
    Character.SMURFETTE: {Character.PAPA_SMURF},
    Character.PAPA_SMURF: {Character.SMURF},
    Character.GARGAMEL: {Character.SMURF, Character.SMURFETTE, Character.PAPA_SMURF},
}
CASTS = (
    dict(
        zip(
            Character, (Message("Smurf"), Message("Smurfette"), Message("Papa Smurf"), Message("Gargamel")), strict=True
        )
    ),
    dict(zip(Character, (Message("Cat"), Message("Mouse"), Message("Elephant"), Message("Dragon")), strict=True)),
)
"""What the box calls each character, and who has that role in our own deck."""
VOCABULARY = Vocabulary((Trait("character", tuple(Character)),), len(Character))
