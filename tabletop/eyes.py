"""The reader and the hand finder, with the weights that ship beside the code."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from vision.arms.hands import HandFinder
from vision.colours.studio import Studio
from vision.detection.detector import CardDetector
from vision.lookout import Lookout
from vision.matching.matcher import Matcher
from vision.naming.namer import Namer
from vision.naming.trials import Example
from vision.reader import Reader

_MODELS = Path(__file__).resolve().parent.parent / "models"


@cache
def shipped_reader() -> Reader:
    return Reader(CardDetector.load(_MODELS), Matcher(_MODELS / "matcher.onnx"))


@cache
def shipped_hand_finder() -> HandFinder:
    return HandFinder(_MODELS / "hands.onnx")


def shipped_studio() -> Studio:
    return Studio(shipped_reader().detector)


def namer_of(examples: Sequence[Example], *, whole: bool = False) -> Namer:
    return Namer(examples, shipped_reader().matcher, whole=whole)


def shipped_lookout() -> Lookout:
    return Lookout(shipped_reader(), shipped_hand_finder())
