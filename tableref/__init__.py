"""Point a camera at a real table, and it referees the card game on it. Only what is exported here is public."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from tableref.clashes import refuse_clashes

if TYPE_CHECKING:
    from tableref.api import *  # noqa: F403

refuse_clashes("referee", "samples", "tabletop", "vision")  # only the dashboard needs `webui`

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reads it as it is imported, and else writes a device id
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads spin, on the core that a network needs
# OpenCV reads these once. It and FFmpeg would print warnings of their own for faults that we report in plain words.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")  # seconds that a read waits for a dead camera
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # they make a camera slow to open on Windows


def __getattr__(name: str) -> Any:
    """Return an export. OpenCV loads only then, so that `--help` is quick and an early Ctrl-C is quiet."""
    if name == "__version__":
        return import_module("importlib.metadata").version("tableref")
    if name == "__all__" or (not name.startswith("_") and name in import_module("tableref.api").__all__):
        return getattr(import_module("tableref.api"), name)
    raise AttributeError(f"module 'tableref' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__getattr__("__all__"), "__version__"]
