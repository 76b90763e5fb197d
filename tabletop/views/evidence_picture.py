"""One picture of a verdict and its evidence, to show to whoever lost."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from gettext import NullTranslations
from importlib.resources import files

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from referee.core.messages import shown_name
from referee.observation.colours import Colour, Measure
from referee.observation.layout import Doubt
from samples.art import paint
from tabletop.evidence.replays.clip import drawn_frame
from tabletop.evidence.replays.replay import Replay
from tabletop.marks import bgr
from tabletop.views.rings import Ring
from vision.colours.pictures import MeasuredPictures
from vision.core.arrays import Picture, size_of
from vision.core.jpeg import decode_jpeg

_WIDTH_PX = 1280
_MOST_HEIGHT_PX = 1500  # of the evidence
_MARGIN_PX = 40
_RACE_PX = 960
_CARD_SIZE = (224, 348)
_CARDS_ACROSS = 6
_PAPER = bgr("#fff8ec")
_INK = bgr("#38241a")
_SOFT = bgr("#6f584a")
_ACCENT = bgr("#b8480a")
_RING = bgr("#ff2e88")


def evidence_picture(headline: str, reason: str, evidence: Picture) -> Picture:
    """Return the evidence under its verdict."""
    room_px = _WIDTH_PX - 2 * _MARGIN_PX
    scale = min(room_px / evidence.shape[1], _MOST_HEIGHT_PX / evidence.shape[0])
    shown = cv2.resize(
        evidence, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    )
    parts = [
        *(_line(words, _WIDTH_PX, 60, _INK) for words in _wrapped(headline, 60, room_px)),
        *(_line(words, _WIDTH_PX, 32, _SOFT) for words in _wrapped(reason, 32, room_px)),
        _padded(shown, _WIDTH_PX, _MARGIN_PX // 2),
        _line("tableref", _WIDTH_PX, 24, _ACCENT),
    ]
    return _padded(np.vstack(parts), _WIDTH_PX, _MARGIN_PX // 2)


def faces_picture(faces: Sequence[Picture], rings: Sequence[Ring]) -> Picture:
    """Return faces of one size side by side, each with the rings."""
    ringed = [face.copy() for face in faces]
    for face in ringed:
        for colour, width_px in (((255, 255, 255), 12), (_RING, 6)):
            for ring in rings:
                paint.stroke(face, np.array(ring) * size_of(face), colour, width_px, closed=True)
    return np.hstack([_padded(face, face.shape[1] + _MARGIN_PX) for face in ringed])


def shares_picture(
    faces: Sequence[Measure], measured: MeasuredPictures, colour: Colour, marked: Collection[int]
) -> Picture:
    """Return each card's number, its front, that one colour alone, and its share. Some places are framed."""
    width_px = _CARD_SIZE[0] + _MARGIN_PX

    def column(place: int, face: Measure) -> Picture:
        share = face.shares[colour]
        is_back = face.doubt == Doubt.BACK
        sides = filter(
            lambda each: each is not None, (decode_jpeg(measured.jpeg(face, each)) for each in (None, colour))
        )
        picture = np.vstack(
            [
                _line(str(place + 1), width_px, 36, _SOFT),
                *(_padded(cv2.resize(np.asarray(side), _CARD_SIZE), width_px, 6) for side in sides),
                _line("?" if is_back else f"{share.percent:.1f}%", width_px, 52, _INK),
                _line("" if is_back else f"± {max(share.error_percent, 0.1):.1f}", width_px, 30, _SOFT),
            ]
        )
        if place in marked:
            paint.stroke(picture, paint.box(6, 4, width_px - 7, len(picture) - 5, 18), _ACCENT, 6, closed=True)
        return picture

    columns = [column(*each) for each in enumerate(faces)]
    across = min(len(columns), _CARDS_ACROSS)
    rows = (np.hstack(columns[start : start + across]) for start in range(0, len(columns), across))
    return np.vstack([_padded(row, across * width_px, 8) for row in rows])


def race_picture(replay: Replay, language: NullTranslations) -> Picture:
    """Return the frame that best shows who was first, over each player's name in the colour of their hand's ring."""
    info = replay.info
    scale = _RACE_PX / max(info.width, info.height)
    frame = drawn_frame(replay, (round(info.width * scale), round(info.height * scale)), scale, info.telling)
    players = {shown_name(each.player, language): each.colour for spot in info.spots for each in spot.landings}
    width_px = frame.shape[1] // max(len(players), 1)
    names = [_line(name, width_px, min(30, width_px // 9), _INK, bgr(colour)) for name, colour in players.items()]
    return np.vstack([frame, _padded(np.hstack(names), frame.shape[1])]) if names else frame


@cache
def _font(size_px: int) -> ImageFont.FreeTypeFont:
    """Return a font that every installation has, and that has accents."""
    return ImageFont.truetype(str(files("reportlab") / "fonts" / "VeraBd.ttf"), size_px)


def _wrapped(text: str, size_px: int, width_px: int) -> Iterator[str]:
    line = ""
    for word in text.split(" "):
        if line and _font(size_px).getlength(f"{line} {word}") > width_px:
            yield line
            line = ""
        line = f"{line} {word}".strip()
    yield line


def _line(text: str, width_px: int, size_px: int, colour: paint.Colour, ground: paint.Colour = _PAPER) -> Picture:
    """Return a strip with the text in its middle. Pillow is given BGR throughout, and need not know."""
    strip = Image.new("RGB", (width_px, round(size_px * 1.5)), ground)
    ImageDraw.Draw(strip).text((width_px / 2, strip.height / 2), text, colour, _font(size_px), "mm")
    return np.asarray(strip)


def _padded(picture: Picture, width_px: int, above_px: int = 0) -> Picture:
    """Return a picture in the middle of a wider strip of paper, with so much above and below."""
    left, odd = divmod(width_px - picture.shape[1], 2)
    return cv2.copyMakeBorder(picture, above_px, above_px, left, left + odd, cv2.BORDER_CONSTANT, value=_PAPER)
