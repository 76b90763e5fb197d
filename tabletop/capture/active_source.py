"""The source on show, and how it is doing."""

import secrets
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from referee.core.messages import Message
from referee.observation.layout import Layout
from tabletop.capture.camera_controls import ControlHolder
from tabletop.capture.feed import Feed
from tabletop.capture.requests import OFF, SourceRequest
from tabletop.capture.setup_checks import shortcomings
from tabletop.engine.snapshot import Snapshot
from vision.sources.phones import PhoneReceiver
from vision.view.outline_guard import OutlineGuard

_new_token = partial(secrets.token_hex, 4)


@dataclass
class ActiveSource:
    """A request, and what has come of it so far. Only the runner changes it."""

    request: SourceRequest
    feed: Feed | None = None
    receiver: PhoneReceiver | None = None
    open_problem: Message | None = None
    controls: ControlHolder = field(default_factory=ControlHolder)
    token: str = field(default_factory=_new_token)
    """New for every feed and framing, since card ids start again."""
    earlier_problem: Message | None = None
    """Why the source was opened again. It stays on show until a picture comes."""
    last_seen: Snapshot | None = None
    """The last snapshot of a lost camera, whose cards stay on its last picture while it is sought."""

    @property
    def problem(self) -> Message | None:
        """What went wrong with opening the source, or since."""
        return self.open_problem or (self.feed.problem if self.feed else None)

    def lost(self) -> "ActiveSource":
        """Return what is on show while this source is opened again."""
        last_seen = self.last_seen or (self.feed.engine.snapshot if self.feed else None)
        return replace(self, open_problem=self.problem, last_seen=last_seen)

    def restart(self, guard: OutlineGuard) -> None:
        if self.feed:
            self.feed.restart(guard)
            self.token = _new_token()

    def hold_controls(self) -> None:
        if (feed := self.feed) and feed.source.kind in ("camera", "phone"):
            if (frame := feed.frame) and (table := feed.engine.snapshot.table):
                self.controls.update(frame, table.layout)
            feed.source.hold(self.controls.held)

    def state(self, *, off: bool) -> tuple[Snapshot | None, dict[str, Any]]:
        """Return what the source has led to, if it is open, and the `source` of `/api/state`."""
        feed = self.feed
        problem = self.problem or (feed and not feed.raw_frame and self.earlier_problem) or (feed and _why_blank(feed))
        finished = feed and feed.finished  # before the cards, so that "ended" comes with the last ones
        snapshot = feed.engine.snapshot if feed else None
        if off or problem:
            status = "off" if off else "problem"
        elif snapshot and snapshot.table:
            status = "ended" if finished else "live"
        else:
            status = "opening"
        live = feed if status == "live" else None
        if snapshot and self.last_seen:
            snapshot = replace(snapshot, layout=self.last_seen.layout, marks=self.last_seen.marks)
        if snapshot and feed and feed.hiding and (blank := feed.frame):
            snapshot = replace(snapshot, layout=Layout(*blank.size), marks=())
        return snapshot, {
            "kind": feed.source.kind if feed else "camera" if self.request is OFF else self.request.kind,
            "name": feed and feed.source.name,
            "status": status,
            "problem": problem,
            "lost": bool(feed and feed.lost),
            "fps": live and round(live.rate_hz),
            "advice": live and _advice(live),
            "token": self.token,
            "framed": bool(feed and feed.framing.outline),
        }


def _why_blank(feed: Feed) -> Message | None:
    if feed.stalled:
        return Message("{name} stopped sending pictures. Waiting for it to come back.", name=feed.source.name)
    if not feed.hiding:
        return None
    if feed.framing.outline:
        return Message("The picture has turned or moved since the table was outlined. Put it back, or set it up again.")
    return Message("I cannot read where the table was outlined, so I show nothing. Frame the picture again in Set-up.")


def _advice(feed: Feed) -> Message | None:
    if feed.source.live and feed.raw_frame:
        return next(shortcomings(feed.source.kind, feed.raw_frame.size, feed.rate_hz), None)
    return None
