"""The reader and the hand finder, with the weights that ship beside the code."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from vision.arms.hands import HandFinder
from vision.colours.studio import Studio
from vision.corners import Edger
from vision.finder import Finder
from vision.lookout import Lookout
from vision.matcher import Matcher
from vision.naming.namer import Namer
from vision.naming.trials import Example
from vision.reader import Reader

_MODELS = Path(__file__).resolve().parent.parent / "models"


@cache
def shipped_reader() -> Reader:
    return Reader(Finder(_MODELS / "finder.onnx", Edger(_MODELS / "edger.onnx")), Matcher(_MODELS / "matcher.onnx"))


@cache
def shipped_hand_finder() -> HandFinder:
    return HandFinder(_MODELS / "hands.onnx")


def shipped_studio() -> Studio:
    return Studio(shipped_reader().finder)


def namer_of(examples: Sequence[Example], *, whole: bool = False) -> Namer:
    return Namer(examples, shipped_reader().matcher, whole=whole)


def shipped_lookout() -> Lookout:
    return Lookout(shipped_reader(), shipped_hand_finder())
