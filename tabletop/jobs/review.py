"""Referees a recording, frame by frame and with nothing skipped, so that it gives the same rulings on any computer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from referee.observation.observation import Observation
from tabletop.engine.engine import Engine
from tabletop.engine.events import EngineEvent
from tabletop.weights import shipped_perception
from vision.core.frame import Frame
from vision.link import PerceptionLink
from vision.perception import Perception

_AFTERWARDS_S = (0.5, 1, 2, 3, 4, 6)  # the last frame stands still, so that what it shows is settled


def review(frames: Iterable[Frame], engine: Engine) -> Iterator[tuple[float, list[EngineEvent]]]:
    """Yield the time of each observation, once the engine has had it, with the events that it led to."""
    return referee_observations(engine, lambda link: observe(frames, shipped_perception(link)))


def referee_observations(
    engine: Engine, observations: Callable[[PerceptionLink], Iterable[Observation]]
) -> Iterator[tuple[float, list[EngineEvent]]]:
    """Yield as `review` does, for observations from anywhere. The engine must not be `running`."""
    events: list[EngineEvent] = []
    last_s = 0.0
    for observation in observations(engine.run(lambda referee: referee.attach("video", on_event=events.append))):
        engine.observe(observation)
        if observation.hands:
            last_s = observation.time_s
            engine.tick()
        yield last_s, events.copy()
        events.clear()


def observe(frames: Iterable[Frame], perception: Perception) -> Iterator[Observation]:
    """Yield the hands of every frame, and the cards whenever they are due."""
    frame = None
    for frame in frames:
        perception.record(frame)
        tracked = perception.track_hands(frame)
        yield perception.observe_hands(tracked)
        if tracked.cards_due:
            yield perception.read_cards(frame, tracked.hand_frame)
    if frame:
        yield from perception.finish(frame)
        for wait_s in _AFTERWARDS_S:
            yield perception.read_cards(replace(frame, time_s=frame.time_s + wait_s), perception.hand_frame)
