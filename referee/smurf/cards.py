"""The four characters, and who takes whom."""

from enum import StrEnum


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
