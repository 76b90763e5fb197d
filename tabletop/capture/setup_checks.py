"""What to fix about the camera's view, in plain words."""

from dataclasses import dataclass
from typing import Literal

from tabletop.advice import CAMOUFLAGE_ADVICE
from vision.core.frame import Size
from vision.sources import Kind
from vision.sources.cameras import SLAP_RATE_HZ
from vision.view.conditions import LEAST_CARDS, Conditions

# Each lies a little before the point where reading fails, since an evening's light only gets worse.
_LEAST_CARD_PX, _GOOD_CARD_PX = 70, 80
_LEAST_BRIGHTNESS = 80
_MOST_BLUR_PX = 1.65
_MOST_TILT_DEG = 46
_LEAST_SIDE_PX = 960
_CARD_CM = 5


@dataclass(frozen=True)
class SetupCheck:
    topic: Literal["cards", "surface", "size", "light", "glare", "blur", "angle", "pixels", "rate"]
    good: bool
    headline: str
    advice: str = ""


def findings(seen: Conditions) -> list[SetupCheck]:
    """Only what could be measured."""
    found = [_cards(seen.cards)]
    if seen.camouflaged:
        found.insert(0, SetupCheck("surface", False, "A confusing table", CAMOUFLAGE_ADVICE))
    if seen.card_px is not None:
        closer = f"They are {seen.card_px:.0f} pixels wide, and {_GOOD_CARD_PX} is best. Move the camera closer."
        fine = seen.card_px >= _LEAST_CARD_PX
        found.append(
            SetupCheck("size", True, "Big enough") if fine else SetupCheck("size", False, "Cards too small", closer)
        )
    dark = SetupCheck("light", False, "Too dark", "Turn on a lamp, a little to one side of the table.")
    found.append(SetupCheck("light", True, "Enough light") if seen.brightness >= _LEAST_BRIGHTNESS else dark)
    glare = SetupCheck(
        "glare", False, "Glare", "A light is mirrored in the table. Move the lamp aside, or draw a curtain."
    )
    found.append(glare if seen.glare else SetupCheck("glare", True, "No glare"))
    if seen.blur_px is not None:
        blur = SetupCheck(
            "blur", False, "Blurred", "Wipe the lens, stand the camera still, and give it a moment to focus."
        )
        found.append(blur if seen.blur_px > _MOST_BLUR_PX else SetupCheck("blur", True, "Sharp"))
    if seen.tilt_deg is not None:
        steep = SetupCheck(
            "angle", False, "Too steep an angle", "Put the camera higher, so that it looks down on the cards."
        )
        found.append(steep if seen.tilt_deg > _MOST_TILT_DEG else SetupCheck("angle", True, "A good angle"))
    return found


def delivery(kind: Kind, size: Size, rate_hz: float | None) -> list[SetupCheck]:
    """What the size and the rate of a live source's frames cost."""
    advice = (
        f"I get {size[0]} by {size[1]}, which tells look-alikes apart on {reach_cm(size)} cm of table. "
        "Move the camera closer, or use a phone or another camera."
    )
    found = [SetupCheck("pixels", False, "A small picture", advice)] if max(size) < _LEAST_SIDE_PX else []
    return [*found, _rate(kind, rate_hz)] if rate_hz else found


def reach_cm(size: Size) -> int:
    """How wide a table it can show with cards of a good size."""
    return round(max(size) / _GOOD_CARD_PX * _CARD_CM)


def _cards(count: int) -> SetupCheck:
    if count >= LEAST_CARDS:
        return SetupCheck("cards", True, f"I see {count} cards")
    there = (
        " If they are there already, try a plain cloth, or move the camera closer and wipe its lens."
        if count == 0
        else ""
    )
    return SetupCheck("cards", False, "Lay out some cards", f"Put five or six face up, apart from each other.{there}")


def _rate(kind: Kind, rate_hz: float) -> SetupCheck:
    if rate_hz >= SLAP_RATE_HZ:
        return SetupCheck("rate", True, "Fast enough for slaps")
    cure = "tap Faster on the phone, or move nearer the Wi-Fi" if kind == "phone" else "try another USB port or camera"
    advice = f"I get {rate_hz:.0f} a second, and Twin It! needs 30. Add light, or {cure}. The other games do not mind."
    return SetupCheck("rate", False, "Too few frames for slaps", advice)
