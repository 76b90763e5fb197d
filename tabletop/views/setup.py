"""What the set-up page is shown. It is for the host alone, since its picture is not blanked."""

from functools import lru_cache
from typing import Any

import numpy as np

from referee.observation.layout import Layout
from tabletop.capture.pictures import LIVE_QUALITY
from tabletop.capture.practice_slap import last_practice_slap
from tabletop.capture.previews import Preview
from tabletop.capture.setup_checks import SetupCheck, check_frames, check_view
from tabletop.capture.source_manager import SourceManager
from tabletop.storage.camera_settings import CameraSettingsFile
from tabletop.wording import fields_of
from vision.core.arrays import fitted
from vision.core.frame import Frame
from vision.core.jpeg import to_jpeg
from vision.sources.devices import Device
from vision.view.conditions import measure_conditions
from vision.view.framing import Framing

_SHOWN_PX = 960
_CHECK_S = 1.0  # more often, and the advice would flicker
_PRACTICE_S = 8.0  # for which a practice slap is told of


class SetupView:
    """The cameras to choose from, the whole picture, and what to fix about it."""

    def __init__(self, sources: SourceManager, camera: CameraSettingsFile) -> None:
        self._sources = sources
        self._camera = camera
        self._checked: tuple[object, list[SetupCheck]] = None, []

    def picture(self) -> bytes | None:
        feed = self._sources.feed
        return _encoded(feed.raw_frame, feed.framing) if feed and feed.raw_frame else None

    def state(self) -> dict[str, Any]:
        """Return the body of `/api/setup`."""
        shown, source = self._sources.state()
        feed = self._sources.feed
        previews = self._sources.runner.previews
        state = {
            "source": source,
            "cameras": _cameras(previews.found, feed.source.device if feed else None),
            "looking": previews.wanted,
            "round": previews.round,
            "problem": self._camera.problem,
            "hiding": bool(feed and feed.hiding),
            "framing": None,
            "cards": [],
            "checks": [],
            "trial": None,
        }
        if feed and (frame := feed.frame) and (raw_frame := feed.raw_frame) and shown and shown.layout.width:
            if self._checked[0] != (moment := (source["token"], source["status"], frame.time_s // _CHECK_S)):
                of_frames = check_frames(source["kind"], raw_frame.size, source["fps"]) if source["fps"] else ()
                self._checked = moment, [*check_view(measure_conditions(frame, shown.layout)), *of_frames]
            state |= {
                "framing": feed.framing,
                "cards": _as_shares(shown.layout, raw_frame, feed.framing),
                "checks": self._checked[1],
                "trial": last_practice_slap(shown.hands.contacts_between(frame.time_s - _PRACTICE_S, frame.time_s)),
            }
        if state["hiding"]:  # the picture must show, to be outlined again
            state |= {"problem": source["problem"], "source": {**source, "status": "live", "problem": None}}
        return state


def _cameras(previews: dict[Device, Preview], in_use: Device | None) -> list[dict[str, Any]]:
    """Return this computer's cameras by number, the one in use among them."""
    used = in_use and in_use.address
    by_address = {each.address: each for each in (in_use, *previews) if each}
    return [
        {
            **fields_of(each, "number", "name", "address"),
            "fault": None if each.address == used or isinstance(previews[each], bytes) else previews[each],
            "in_use": each.address == used,
        }
        for each in sorted(by_address.values(), key=lambda each: each.number)
    ]


def _as_shares(layout: Layout, raw_frame: Frame, framing: Framing) -> list[object]:
    """Return each card's corners as shares of the whole upright picture."""
    size = framing.upright_size(raw_frame)
    origin = framing.window(*size)[:2]
    return [(np.add(card.corners, origin) / size).round(4).tolist() for card in layout.cards]


@lru_cache(maxsize=1)
def _encoded(raw_frame: Frame, framing: Framing) -> bytes:
    return to_jpeg(framing.upright(fitted(raw_frame.image, _SHOWN_PX)), LIVE_QUALITY)
