"""The reader and the hand finder, with the weights that ship beside the code."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from vision.detection.detector import CardDetector
from vision.hands.detector import HandFinder
from vision.matching.matcher import Matcher
from vision.perception import Lookout
from vision.reader import Reader
from vision.recognition.namer import Namer
from vision.recognition.trials import Example
from vision.tracking.colour_cards import Studio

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
