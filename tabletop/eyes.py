"""The reader, with the weights that ship beside the code."""

from functools import cache
from pathlib import Path

from vision.corners import Edger
from vision.finder import Finder
from vision.matcher import Matcher
from vision.reader import Reader

_MODELS = Path(__file__).resolve().parent.parent / "models"


@cache
def shipped_reader() -> Reader:
    return Reader(Finder(_MODELS / "finder.onnx", Edger(_MODELS / "edger.onnx")), Matcher(_MODELS / "matcher.onnx"))
