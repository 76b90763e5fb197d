"""The sources that can be asked for, and how each is opened."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from referee.core.game import Setup
from referee.games.registry import rulebook
from samples.simulator.demos import DEMOS
from tabletop.engine.engine import Engine
from tabletop.engine.scratch import scratch_engine
from tabletop.storage import source_keys
from vision import sources
from vision.sources import Source
from vision.sources.phones import PhoneReceiver

_DEMO_ANSWERS_S = 4.0  # a viewer may answer the demo's questions first


@dataclass(frozen=True)
class OpenedSource:
    """A source, with what came with it."""

    source: Source
    receiver: PhoneReceiver | None = None
    engine: Engine | None = None
    """The one that referees it, if that is not the family's."""


@dataclass(frozen=True)
class SourceRequest:
    """A source that is wanted, and the way to open it."""

    kind: sources.Kind | Literal["off"]
    open: Callable[[ExitStack], OpenedSource | None]
    """It may be called again, and may raise `SourceError`. The stack is closed with the source."""
    key: str | None = None
    """What its framing is remembered by, where its source's name would not tell it from another."""
    key_prefix: str | None = None
    """How the keys begin of the sources that this may be under another name."""
    phone: str | None = None
    """The id of its pairing."""


OFF = SourceRequest("off", lambda _: None)


def camera(wanted: str | None) -> SourceRequest:
    """Return the request for a camera or a stream, or with None for the first camera that works."""
    key = source_keys.stream_key(wanted) if wanted and "://" in wanted else None
    key_prefix = source_keys.CAMERA if wanted is None else key and source_keys.host_of(key)
    return SourceRequest("camera", lambda _: OpenedSource(sources.open_source(wanted)), key, key_prefix)


def phone(pairing_id: str) -> SourceRequest:
    return SourceRequest(
        "phone",
        lambda _: OpenedSource((receiver := PhoneReceiver()).source, receiver),
        source_keys.PHONE + pairing_id,
        source_keys.PHONE,
        pairing_id,
    )


def file(path: str) -> SourceRequest:
    """Return the request for a video or a photo, which is opened now so as to raise `SourceError` at once."""
    unused = [source := sources.open_source(path)]
    key = None
    if Path(path).is_file():  # and no pipe, which can be read only once
        with Path(path).open("rb") as opened:
            key = source_keys.file_key(source.kind, opened.read(source_keys.HASHED_BYTES))
    return SourceRequest(
        source.kind, lambda _: OpenedSource(unused.pop() if unused else sources.open_source(path)), key
    )


def photo(source: Source, content: bytes) -> SourceRequest:
    return SourceRequest("photo", lambda _: OpenedSource(source), source_keys.file_key("photo", content))


def demo(game: str, seeds: Iterator[int], on_change: Callable[[], None]) -> SourceRequest:
    """Return the request for a simulated game, which is dealt anew, with an engine of its own, at each opening."""

    def deal(stack: ExitStack) -> OpenedSource:
        seats, frames = DEMOS[game].film(next(seeds))
        setup = Setup(game, rulebook(game).usual_mode, tuple(seat.name for seat in seats), {**DEMOS[game].options})
        engine = stack.enter_context(scratch_engine(setup, seats, _DEMO_ANSWERS_S, on_change=on_change))
        stack.enter_context(engine.running())
        return OpenedSource(Source("demo", "Demo", sources.paced(frames)), engine=engine)

    return SourceRequest("demo", deal)
