"""The things that the live table can be asked to show, and how each is opened."""

from collections.abc import Callable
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
class Opened:
    source: Source
    engine: Engine | None = None
    """The one that referees it, if that is not the family's."""
    receiver: PhoneReceiver | None = None


@dataclass(frozen=True)
class SourceRequest:
    kind: sources.Kind | Literal["off"]
    open: Callable[[ExitStack], Opened | None]
    """It may be called again, and may raise `SourceError`. The stack is closed with the source."""
    phone: str | None = None
    key: str | None = None
    """What its framing is remembered by, where its source's name would not tell it from another."""
    key_prefix: str | None = None
    """How the keys begin of the sources that this may be under another name."""


OFF = SourceRequest("off", lambda _: None)


def camera(wanted: str | None) -> SourceRequest:
    key = source_keys.stream_key(wanted) if wanted and "://" in wanted else None
    key_prefix = source_keys.CAMERA if wanted is None else key and source_keys.host_of(key)
    return SourceRequest("camera", lambda _: Opened(sources.open_source(wanted)), key=key, key_prefix=key_prefix)


def phone(pairing_id: str) -> SourceRequest:
    key = source_keys.PHONE + pairing_id
    return SourceRequest(
        "phone",
        lambda _: Opened((receiver := PhoneReceiver()).source, receiver=receiver),
        pairing_id,
        key,
        source_keys.PHONE,
    )


def file(path: str) -> SourceRequest:
    """Raises `SourceError` at once."""
    unused = [sources.open_source(path)]
    key = None
    if Path(path).is_file():  # and no pipe, which can be read only once
        with Path(path).open("rb") as opened:
            key = source_keys.file_key(unused[0].kind, opened.read(source_keys.HASHED_BYTES))
    return SourceRequest(
        unused[0].kind, lambda _: Opened(unused.pop() if unused else sources.open_source(path)), key=key
    )


def photo(source: Source, content: bytes) -> SourceRequest:
    return SourceRequest("photo", lambda _: Opened(source), key=source_keys.file_key("photo", content))


def demo(game: str, next_seed: Callable[[], int], on_change: Callable[[], None]) -> SourceRequest:
    def deal(stack: ExitStack) -> Opened:
        seats, frames = DEMOS[game].film(next_seed())
        setup = Setup(game, rulebook(game).usual_mode, tuple(seat.name for seat in seats), {**DEMOS[game].options})
        engine = stack.enter_context(scratch_engine(setup, seats, _DEMO_ANSWERS_S, on_change=on_change))
        stack.enter_context(engine.running())
        return Opened(Source("demo", "Demo", sources.paced(frames)), engine)

    return SourceRequest("demo", deal)
