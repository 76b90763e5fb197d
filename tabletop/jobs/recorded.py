"""Observations in a file, so that a film can be refereed again without its pixels. The format is not kept stable."""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from referee.observation.observation import Observation
from vision.link import PerceptionLink


def record(observations: Iterable[Observation], path: Path) -> Iterator[Observation]:
    """Yield the observations, and write them as compressed JSON lines."""
    with gzip.GzipFile(path, "wb", mtime=0) as file:
        for observation in observations:
            file.write(msgspec.json.encode(observation, enc_hook=_plain) + b"\n")
            yield observation


def recorded(path: Path, link: PerceptionLink) -> Iterator[Observation]:
    """Yield a file's observations as if they had just been made for this link."""
    with gzip.open(path) as file:
        for line in file:
            observation = msgspec.json.decode(line, type=Observation)
            yield replace(observation, generation=link.task.generation)


def _plain(number: np.generic) -> object:
    return number.item()
