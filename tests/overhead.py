"""A camera over the table, with no threads: the test hands it each frame."""

from types import SimpleNamespace

from tabletop.jobs.review import observe
from tabletop.weights import shipped_perception
from vision.view.framing import Framing


class OverheadCamera:
    """A source that has just been attached to an engine. Each method returns or yields the snapshot that follows."""

    def __init__(self, engine, kind="camera"):
        self.engine = engine
        self.kind = kind
        self.frame = None
        self.perception = shipped_perception(engine.run(lambda referee: referee.attach(kind)))

    def send(self, observation):
        self.engine.observe(observation).result()
        return self.engine.snapshot

    def track_hands(self, frame):
        self.frame = frame
        return self.send(self.perception.observe_hands(self.perception.track_hands(frame)))

    def read_cards(self, frame):
        self.frame = frame
        return self.send(self.perception.read_cards(frame, self.perception.hand_frame))

    def filming(self, frames):
        """Follow a film to its end, on the schedule of `review`."""
        return map(self.send, observe(frames, self.perception))

    def film(self, frames):
        *_, last = self.filming(frames)
        return last

    def show_on(self, sources, monkeypatch):
        """Stand in for the feed of a source manager that is not running, so that pages and drills see this camera."""

        def feed(_):
            source = SimpleNamespace(kind=self.kind)
            evidence = self.perception.link.evidence
            framing = {"hiding": False, "framing": Framing()}
            return SimpleNamespace(source=source, engine=self.engine, frame=self.frame, evidence=evidence, **framing)

        monkeypatch.setattr(type(sources), "feed", property(feed))
        source = {"kind": self.kind, "status": "live", "problem": None, "token": ""}
        monkeypatch.setattr(sources, "state", lambda: (self.engine.snapshot, source))
        return self
