"""The four characters, and who takes whom."""

from enum import StrEnum

from referee.core.vocabulary import Trait, Vocabulary


class Character(StrEnum):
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
_PRINTED = dict(zip(Character, ("Cat", "Mouse", "Elephant", "Dragon"), strict=True))
CASTS = {character: character.title() for character in Character}, _PRINTED
"""What the box calls each character, and who has that role in our own deck."""
VOCABULARY = Vocabulary((Trait("character", tuple(Character)),), len(Character))
