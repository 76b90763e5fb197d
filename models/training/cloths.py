"""Tablecloths with bold repeating prints, lace, and photographed surfaces."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from models.training import assets, organic
from models.training.decks import deck_inks, shuffled
from samples.art import paint
from samples.art.motifs import DISC, OUTLINES
from samples.art.paint import Colour, log_uniform, pick
from samples.simulator.table import surfaces

_REPEAT_PX = 96
_PITCH_CARDS = (0.1, 2)
_SPRAWL_CARDS = (2.5, 10)
_SPRAWL_SHARE = 0.25
_MIDDLE = np.full(2, _REPEAT_PX / 2)


def _inks(rng: Generator) -> list[Colour]:
    if rng.random() < 0.6:
        return [*shuffled(rng, [paint.ink_colour(rng), paint.paper_colour(rng)]), *deck_inks(rng)]
    return shuffled(rng, deck_inks(rng))


def _spots(rng: Generator) -> np.ndarray:
    inks = _inks(rng)
    size_px = _REPEAT_PX * rng.uniform(0.1, 0.3)
    repeat = paint.blank(_REPEAT_PX, _REPEAT_PX, inks[0])
    motif = pick(rng, (DISC, pick(rng, OUTLINES)))
    paint.fill(repeat, motif * size_px + _MIDDLE, inks[1])
    if rng.random() < 0.6:
        repeat = np.roll(repeat, _REPEAT_PX // 2, axis=(0, 1))
        paint.fill(repeat, motif * size_px + _MIDDLE, pick(rng, (inks[1], inks[1], inks[2])))
    return repeat


def _stripes(rng: Generator) -> np.ndarray:
    inks = np.array(_inks(rng)[: pick(rng, (2, 2, 2, 3, 4))], np.uint8)
    sett = np.repeat(inks, pick(rng, (np.ones(len(inks), int), rng.integers(1, 6, len(inks)))), axis=0)
    return cv2.resize(sett[None], (_REPEAT_PX, _REPEAT_PX), interpolation=cv2.INTER_NEAREST)


def _checks(rng: Generator) -> np.ndarray:
    """Gingham, tartan or a chequerboard."""
    stripes = _stripes(rng)
    if rng.random() < 0.25:
        return np.concatenate([stripes[::2], stripes[::2, ::-1]])
    return cv2.addWeighted(stripes, 0.5, cv2.transpose(stripes), 0.5, 0)


def _pattern(rng: Generator, repeats: int) -> np.ndarray:
    if rng.random() < 0.45:
        return organic.organic(rng)
    return pick(rng, (organic.geometric, organic.repeating))(rng, repeats)


def _print(rng: Generator) -> np.ndarray:
    return organic.in_inks(_pattern(rng, pick(rng, (2, 2, 4))), _inks(rng), (_REPEAT_PX, _REPEAT_PX))


def _figures(rng: Generator) -> np.ndarray:
    """Flowers, fruit or cartoons in many colours."""
    repeat = paint.blank(2 * _REPEAT_PX, 2 * _REPEAT_PX, _inks(rng)[0])
    count = int(rng.integers(3, 12))
    for _ in range(count):
        cutout = pick(rng, (assets.clipart, assets.stamp))(rng)
        assets.paste(repeat, cutout, 2 * _MIDDLE, rng.uniform(120, 240) / np.sqrt(count), rng.uniform(0, 7))
        repeat = np.roll(repeat, rng.integers(40, 150, 2), axis=(0, 1))
    return repeat


def _lace(rng: Generator) -> np.ndarray:
    threads = cv2.morphologyEx(organic.organic(rng), cv2.MORPH_GRADIENT, np.ones((3, 3))) > 0
    threads[::8] = threads[:, ::8] = True
    threads |= organic.organic(rng) == 1
    inks = [paint.any_colour(rng), paint.paper_colour(rng)]
    return organic.in_inks(threads.astype(np.uint8), inks, (_REPEAT_PX, _REPEAT_PX))


_REPEATS: tuple[Callable[[Generator], np.ndarray], ...] = (
    *(_spots, _spots, _stripes, _stripes, _checks, _checks, _checks, _figures, _figures, _lace, *[_print] * 5),
)


def _sprawling(rng: Generator, side_px: int, card_px: float) -> np.ndarray:
    """Return a print whose pieces are as large as cards. Through a small window it looks like a huge card's art."""
    pattern = _pattern(rng, int(rng.integers(2, 5)))
    pitch_px = min(int(card_px * log_uniform(rng, *_SPRAWL_CARDS)), side_px)
    repeat = cv2.resize(
        organic.in_inks(pattern, _inks(rng), (112, 112)), (pitch_px,) * 2, interpolation=cv2.INTER_CUBIC
    )
    return cv2.copyMakeBorder(repeat, 0, side_px - pitch_px, 0, side_px - pitch_px, cv2.BORDER_REFLECT)


def printed_cloth(rng: Generator, side_px: int, card_px: float) -> np.ndarray:
    """One repeat, laid all over at any pitch, on a cloth that does not lie quite straight."""
    if rng.random() < _SPRAWL_SHARE:
        return _sprawling(rng, side_px, card_px)
    draw = pick(rng, _REPEATS)
    repeat = draw(rng)
    motifs = 1 if draw in (_spots, _stripes, _checks) else 2.5
    pitch_px = int(np.clip(card_px * log_uniform(rng, *_PITCH_CARDS) * motifs, 3, side_px))
    repeat = cv2.resize(repeat, (pitch_px, pitch_px), interpolation=cv2.INTER_AREA)
    border = cv2.BORDER_REFLECT if draw in (_print, _lace) else cv2.BORDER_WRAP
    cloth = cv2.copyMakeBorder(repeat, 0, side_px - pitch_px, 0, side_px - pitch_px, border)
    if rng.random() < 0.5:
        return cloth
    cloth = paint.wobbled(rng, cloth, rng.uniform(0, 2.5), 4)
    return paint.shaded(cloth, 1 + paint.rough(rng, side_px, side_px, 4) * log_uniform(rng, 0.01, 0.12))


def photographed(rng: Generator, width: int, height: int) -> np.ndarray:
    """A photograph, or a scanned texture in another colour and contrast."""
    if rng.random() < 0.5:
        return assets.photo(rng, width, height)
    grain = cv2.cvtColor(assets.texture(rng, width, height), cv2.COLOR_BGR2GRAY).astype(np.float32)
    gain = 1 + (grain - grain.mean()) / (grain.std() + 1) * log_uniform(rng, 0.03, 0.35)
    return paint.shaded(pick(rng, (surfaces.plain, surfaces.wood))(rng, width, height), gain)
