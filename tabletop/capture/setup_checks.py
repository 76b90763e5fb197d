"""What to fix about the camera's view, in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from referee.core.messages import Message, Plural, sentences
from tabletop.advice import CAMOUFLAGE_ADVICE
from vision.core.frame import Size
from vision.sources import Kind
from vision.sources.cameras import SLAP_RATE_HZ
from vision.view.conditions import LEAST_CARDS, Conditions

# Each lies a little before the point where reading fails, since an evening's light only gets worse.
_LEAST_CARD_PX = 70
_GOOD_CARD_PX = 80
_LEAST_BRIGHTNESS = 80
_MOST_BLUR_PX = 1.65
_MOST_TILT_DEG = 46
_LEAST_SIDE_PX = 960
_CARD_CM = 5
_Topic = Literal["cards", "surface", "size", "light", "glare", "blur", "angle", "pixels", "rate"]


@dataclass(frozen=True)
class SetupCheck:
    """One line of the set-up page's list."""

    topic: _Topic
    good: bool
    headline: Message
    advice: Message | Literal[""] = ""


def check_view(seen: Conditions) -> Iterator[SetupCheck]:
    """Yield a check of each thing that could be measured."""
    if seen.camouflaged:
        yield SetupCheck("surface", False, Message("A confusing table"), CAMOUFLAGE_ADVICE)
    if_none = Message("If they are there already, try a plain cloth, or move the camera closer and wipe its lens.")
    yield _check(
        "cards",
        seen.cards >= LEAST_CARDS,
        Plural("I see {count} card", "I see {count} cards", seen.cards),
        Message("Lay out some cards"),
        sentences(Message("Put five or six face up, apart from each other."), None if seen.cards else if_none),
    )
    if seen.card_px is not None:
        closer = Message(
            "They are {px:.0f} pixels wide, and {best} is best. Move the camera closer.",
            px=seen.card_px,
            best=_GOOD_CARD_PX,
        )
        yield _check("size", seen.card_px >= _LEAST_CARD_PX, Message("Big enough"), Message("Cards too small"), closer)
    yield _check(
        "light",
        seen.brightness >= _LEAST_BRIGHTNESS,
        Message("Enough light"),
        Message("Too dark"),
        Message("Turn on a lamp, a little to one side of the table."),
    )
    yield _check(
        "glare",
        not seen.glare,
        Message("No glare"),
        Message("Glare"),
        Message("A light is mirrored in the table. Move the lamp aside, or draw a curtain."),
    )
    if seen.blur_px is not None:
        yield _check(
            "blur",
            seen.blur_px <= _MOST_BLUR_PX,
            Message("Sharp"),
            Message("Blurred"),
            Message("Wipe the lens, stand the camera still, and give it a moment to focus."),
        )
    if seen.tilt_deg is not None:
        yield _check(
            "angle",
            seen.tilt_deg <= _MOST_TILT_DEG,
            Message("A good angle"),
            Message("Too steep an angle"),
            Message("Put the camera higher, so that it looks down on the cards."),
        )


def check_frames(kind: Kind, size: Size, rate_hz: float) -> Iterator[SetupCheck]:
    """Yield checks of the size of a live source's frames, and of their rate unless that is 0."""
    if max(size) < _LEAST_SIDE_PX:
        advice = Message(
            "I get {width} by {height}, which tells look-alikes apart on {cm} cm of table. "
            "Move the camera closer, or use a phone or another camera.",
            width=size[0],
            height=size[1],
            cm=reach_cm(size),
        )
        yield SetupCheck("pixels", False, Message("A small picture"), advice)
    if rate_hz:
        advice = sentences(
            Message("I get {rate:.0f} a second, and Twin It! needs 30.", rate=rate_hz),
            Message("Add light, or tap Faster on the phone, or move nearer the Wi-Fi.")
            if kind == "phone"
            else Message("Add light, or try another USB port or camera."),
            Message("The other games do not mind."),
        )
        yield _check(
            "rate",
            rate_hz >= SLAP_RATE_HZ,
            Message("Fast enough for slaps"),
            Message("Too few frames for slaps"),
            advice,
        )


def shortcomings(kind: Kind, size: Size, rate_hz: float) -> Iterator[Message]:
    """Yield each of `check_frames` that fails, with its advice."""
    for check in check_frames(kind, size, rate_hz):
        if not check.good:
            yield Message("{fault}. {advice}", fault=check.headline, advice=check.advice)


def reach_cm(size: Size) -> int:
    """Return how wide a table it can show with cards of a good size."""
    return round(max(size) / _GOOD_CARD_PX * _CARD_CM)


def _check(topic: _Topic, good: bool, praise: Message, fault: Message, advice: Message) -> SetupCheck:
    return SetupCheck(topic, True, praise) if good else SetupCheck(topic, False, fault, advice)
