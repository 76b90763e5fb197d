"""`tableref doctor`."""

import platform
import textwrap
from importlib.metadata import version
from itertools import chain
from pathlib import Path

import click
import cv2

from tabletop.doctor.cameras import examine_cameras, examine_source
from tabletop.doctor.diagnosis import Diagnosis
from tabletop.doctor.folder import examine_folder
from tabletop.doctor.pipeline import examine_pipeline
from tabletop.wording import to_json

_MARKS = {"ok": ("ok    ", "green"), "advice": ("advice", "yellow"), "broken": ("BROKEN", "red")}
_INDENT = " " * 16


def run_doctor(source: str | None, data: Path, *, json_lines: bool) -> bool:
    """Print each finding as it comes. Returns whether nothing is broken."""
    if not json_lines:
        parts = f"Python {platform.python_version()}, OpenCV {cv2.__version__}, onnxruntime {version('onnxruntime')}"
        click.echo(f"tableref {version('tableref')} on {platform.system()}, {cv2.getNumberOfCPUs()} cores; {parts}\n")
    states = set()
    cameras = [examine_source(source)] if source else examine_cameras()
    for diagnosis in chain(cameras, examine_folder(data), examine_pipeline()):
        click.echo(to_json(diagnosis) if json_lines else _in_words(diagnosis))
        states.add(diagnosis.state)
    if states == {"ok"} and not json_lines:
        click.echo("\nNothing needs changing.")
    return "broken" not in states


def _in_words(diagnosis: Diagnosis) -> str:
    mark, colour = _MARKS[diagnosis.state]
    cure = textwrap.wrap(diagnosis.cure or "", 100, initial_indent=_INDENT, subsequent_indent=_INDENT)
    return "\n".join([f"{click.style(mark, fg=colour)}  {diagnosis.topic:8}{diagnosis.finding}", *cure])
