"""The card reader and the hand detector, with the weights that ship beside the code."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from referee.observation.observation import Need
from vision.colours.meter import ColourMeter
from vision.colours.pictures import MeasuredPictures
from vision.detection.detector import CardDetector
from vision.hands.detector import HandDetector
from vision.link import PerceptionLink
from vision.matching.matcher import Matcher
from vision.perception import Perception
from vision.reader import TableReader
from vision.recognition.face_index import LabelledFace
from vision.recognition.namer import Namer
from vision.recognition.scorer import NameScorer
from vision.tracking.cards import CardTracker

_ROOT = Path(__file__).resolve().parents[1]
_INSTALLED = _ROOT / "tableref" / "weights"
_MODELS = _INSTALLED if _INSTALLED.is_dir() else _ROOT / "models"  # a checkout keeps them beside their recipes


@cache
def shipped_reader() -> TableReader:
    meter = ColourMeter(_MODELS / "ink_segmenter.onnx")
    return TableReader(CardDetector.load(_MODELS), Matcher(_MODELS / "matcher.onnx"), meter)


@cache
def shipped_hand_detector() -> HandDetector:
    return HandDetector(_MODELS)


@cache
def _shipped_name_scorer() -> NameScorer:
    return NameScorer(_MODELS / "name_scorer.onnx", shipped_reader().matcher)


def shipped_colour_tracker(pictures: MeasuredPictures | None = None) -> CardTracker:
    return CardTracker(shipped_reader(), Need.COLOURS, pictures=pictures)


def namer_of(examples: Sequence[LabelledFace], *, whole: bool = False) -> Namer:
    return Namer(examples, _shipped_name_scorer(), whole=whole)


def shipped_perception(link: PerceptionLink) -> Perception:
    return Perception(shipped_reader(), shipped_hand_detector(), link)
