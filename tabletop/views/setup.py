"""What the set-up page is shown. It is for the host alone, since its picture is not blanked."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

import numpy as np

from referee.core.messages import Message
from referee.observation.layout import Layout
from tabletop.capture.practice_slap import last_practice_slap
from tabletop.capture.setup_checks import SetupCheck, delivery, findings
from tabletop.capture.source_manager import SourceManager
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.wording import to_builtins
from vision.core.frame import Frame
from vision.core.photos import fitted, to_jpeg
from vision.sources.devices import Device
from vision.view.conditions import measure_conditions
from vision.view.framing import Framing

_SHOWN_PX = 960
_CHECK_S = 1.0  # more often, and the advice would flicker
_TRIAL_S = 8.0


class SetupView:
    def __init__(self, sources: SourceManager, camera: CameraSettingsFile) -> None:
        self._sources = sources
        self._camera = camera
        self._checked: tuple[object, list[SetupCheck]] = None, []

    def picture(self) -> bytes | None:
        feed = self._sources.feed
        return _encoded(feed.raw_frame, feed.framing) if feed and feed.raw_frame else None

    def state(self) -> dict[str, Any]:
        shown, source = self._sources.state()
        feed = self._sources.feed
        previews = self._sources.previews
        state = {
            "source": source,
            "cameras": _described(previews.found, feed.source.device if feed else None),
            "looking": previews.looking,
            "round": previews.round,
            "problem": self._camera.problem,
            "hiding": bool(feed and feed.hiding),
            "framing": None,
            "cards": [],
            "checks": [],
            "trial": None,
        }
        if feed and (frame := feed.frame) and (raw_frame := feed.raw_frame) and shown and shown.layout.width:
            state |= {
                "framing": to_builtins(feed.framing),
                "cards": _as_shares(shown.layout, raw_frame, feed.framing),
                "checks": self.checks(),
                "trial": to_builtins(
                    last_practice_slap(shown.hands.contacts_between(frame.time_s - _TRIAL_S, frame.time_s))
                ),
            }
        if feed and feed.hiding:  # the picture must show, to be outlined again
            state |= {"problem": source["problem"], "source": {**source, "status": "live", "problem": None}}
        return state

    def checks(self) -> list[dict[str, Any]]:
        shown, source = self._sources.state()
        feed = self._sources.feed
        if not (feed and feed.raw_frame and (frame := feed.frame) and shown and shown.layout.width):
            return []
        if self._checked[0] != (moment := (source["token"], source["status"], frame.time_s // _CHECK_S)):
            delivered = delivery(source["kind"], feed.raw_frame.size, source["fps"]) if source["fps"] else []
            self._checked = moment, [*findings(measure_conditions(frame, shown.layout)), *delivered]
        return [asdict(finding) for finding in self._checked[1]]


def _described(previews: dict[Device, bytes | Message | None], in_use: Device | None) -> list[dict[str, Any]]:
    """This computer's cameras by number, the one in use among them."""
    faults = {each.address: preview for each, preview in previews.items() if isinstance(preview, Message)}
    devices = {each.address: each for each in (in_use, *previews) if each}
    used = in_use.address if in_use else None
    return [
        {
            "number": each.number,
            "name": each.name,
            "address": each.address,
            "fault": None if each.address == used else faults.get(each.address),
            "in_use": each.address == used,
        }
        for each in sorted(devices.values(), key=lambda each: each.number)
    ]


def _as_shares(layout: Layout, raw_frame: Frame, framing: Framing) -> list[list[list[float]]]:
    """Each card's corners in the whole upright picture."""
    width, height = framing.upright_size(raw_frame)
    origin = framing.window(width, height)[:2]
    return [((np.array(card.corners) + origin) / (width, height)).round(4).tolist() for card in layout.cards]


@lru_cache(maxsize=1)
def _encoded(raw_frame: Frame, framing: Framing) -> bytes:
    return to_jpeg(framing.upright(fitted(raw_frame.image, _SHOWN_PX)), 80)
