"""Made-up decks of many kinds, so that the networks learn cards in general and not our own.

A kind takes a seed for the deck's style and a generator for the single card, and returns one face.
"""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator, default_rng

from samples.art import paint
from samples.art.illustration import figure, ornament, painting
from samples.art.motifs import DISC, MOTIFS, OUTLINES, blob
from samples.art.paint import Colour, pick
from samples.art.twin_it.designs import PALETTE, random_design
from samples.art.twin_it.patterns import TRAINING_FAMILIES
from samples.simulator.table.surfaces import wood

Kind = Callable[[int, Generator], np.ndarray]
WIDTH_PX = 128
PLAYING_TRAITS = (14, 4)  # how many values each argument of `playing_face` takes
SYMBOL_TRAITS = (3, 3, 3, 3)
_SUITS = (("heart", (40, 30, 205)), ("diamond", (40, 30, 205)), ("leaf", (28, 24, 24)), ("clover", (28, 24, 24)))


def _height(deck_rng: Generator, square_share: float) -> int:
    return WIDTH_PX if deck_rng.random() < square_share else int(WIDTH_PX * deck_rng.uniform(1.3, 1.62))


def _inset(face: np.ndarray, across: float, top: float, bottom: float) -> np.ndarray:
    """A view of the face within margins given as shares of its width."""
    side, upper, lower = (round(share * WIDTH_PX) for share in (across, top, bottom))
    return face[upper : len(face) - lower, side : WIDTH_PX - side]


def _rule(panel: np.ndarray, colour: Colour) -> None:
    cv2.rectangle(panel, (0, 0), (panel.shape[1] - 1, len(panel) - 1), colour, 1)


def _pip_places(count: int) -> list[tuple[float, float]]:
    if count <= 3:
        return [(0.5, y) for y in ([0.5], [0.22, 0.78], [0.22, 0.5, 0.78])[count - 1]]
    rows = 2 if count < 6 else 3 if count < 9 else 4
    middle = {5: [0.5], 7: [0.36], 8: [0.36, 0.64], 9: [0.5], 10: [0.31, 0.69]}.get(count, [])
    return [(x, float(y)) for x in (0.3, 0.7) for y in np.linspace(0.22, 0.78, rows)] + [(0.5, y) for y in middle]


def playing_card(deck: int, rng: Generator) -> np.ndarray:
    return playing_face(deck, *rng.integers(PLAYING_TRAITS).tolist())


def playing_face(deck: int, rank_index: int, suit_index: int) -> np.ndarray:
    deck_rng = default_rng(deck)
    height = _height(deck_rng, 0)
    paper = paint.paper_colour(deck_rng)
    pip_px = deck_rng.uniform(8, 15)
    index_px = deck_rng.uniform(12, 24)
    margin = deck_rng.uniform(0.12, 0.24)
    face = paint.blank(WIDTH_PX, height, paper)
    rank = rank_index + 1
    suit, ink = _SUITS[suit_index]
    corner = face[: height // 3, : WIDTH_PX // 3]
    paint.write(corner, ["A", *map(str, range(2, 11)), *"JQKA"][rank - 1], (12, 6 + index_px / 2), index_px, ink)
    paint.fill(corner, MOTIFS[suit] * index_px / 3 + (12, 12 + index_px * 1.3), ink)
    face[-len(corner) :, -corner.shape[1] :] = corner[::-1, ::-1]
    if 10 < rank < 14:
        panel = _inset(face, margin, margin, margin)
        inks = [(70, 30, 25), (40, 30, 205), (50, 200, 235), (150, 70, 30)]
        panel[:] = ornament(default_rng([deck, rank, suit_index]), panel.shape[1], len(panel), paper, inks)
        _rule(panel, inks[0])
    else:
        for x, y in _pip_places(rank % 13):
            pip = MOTIFS[suit] * pip_px * (2.5 if rank == 14 else 1) * (-1 if y > 0.5 else 1)
            paint.fill(face, pip + (x * WIDTH_PX, y * height), ink)
    return face


def symbol_card(deck: int, rng: Generator) -> np.ndarray:
    return symbol_face(deck, *rng.integers(SYMBOL_TRAITS).tolist())


def _unlike_motifs(rng: Generator) -> list[str]:
    """Return three that differ whichever way up a card lies. A leaf is a heart upside down."""
    while True:
        names = [pick(rng, list(MOTIFS)) for _ in range(3)]
        if len({name.replace("leaf", "heart") for name in names}) == 3:
            return names


def symbol_face(deck: int, shape_index: int, ink_index: int, extra: int, style: int) -> np.ndarray:
    """One to three shapes, solid, hatched or hollow."""
    deck_rng = default_rng(deck)
    height = _height(deck_rng, 0.15)
    paper = paint.paper_colour(deck_rng)
    hue = deck_rng.uniform(0, 360)
    inks = [paint.hsv(hue + step, deck_rng.uniform(0.5, 1), deck_rng.uniform(0.4, 0.9)) for step in (0, 75, 200)]
    wide = [MOTIFS["lozenge"], MOTIFS["wriggle"], MOTIFS["diamond"] * [1.33, 0.48]]
    shapes = wide if deck_rng.random() < 0.6 else [MOTIFS[name] * 0.5 for name in _unlike_motifs(deck_rng)]
    line_px = deck_rng.uniform(1, 2.8)
    pitch = int(deck_rng.integers(2, 6))
    reach_px = height * deck_rng.uniform(0.2, 0.27)
    shape = shapes[shape_index]
    ink = inks[ink_index]
    count = 1 + extra
    face = paint.blank(WIDTH_PX, height, paper)
    inside = np.zeros((height, WIDTH_PX), np.uint8)
    for place in np.arange(count) - (count - 1) / 2:
        outline = shape * reach_px + (WIDTH_PX / 2, height * (0.5 + place * 0.28))
        paint.fill(inside, outline, (255,))
        paint.stroke(face, outline, ink, line_px, closed=True)
    hatching = (np.arange(WIDTH_PX) % pitch == 0) * deck_rng.uniform(0.35, 0.9)
    cover = (1, hatching, 0)[style]
    return paint.mixed(face, paint.blank(WIDTH_PX, height, ink), inside / 255 * cover)


def trading_card(deck: int, rng: Generator) -> np.ndarray:
    """A border, a mottled frame, a picture and a box of text."""
    deck_rng = default_rng(deck)
    height = _height(deck_rng, 0)
    border = deck_rng.uniform(0.03, 0.07)
    rim = pick(deck_rng, (paint.dark_colour, paint.dark_colour, paint.paper_colour, paint.ink_colour))(deck_rng)
    tint = pick(rng, [paint.any_colour(deck_rng) for _ in range(3)])
    face = paint.blank(WIDTH_PX, height, rim)
    split = height / WIDTH_PX * deck_rng.uniform(0.5, 0.62)
    frame = _inset(face, border, border, border)
    mottle = paint.rough(deck_rng, frame.shape[1], len(frame), 8) * deck_rng.uniform(0, 0.2)
    frame[:] = paint.shaded(paint.blank(frame.shape[1], len(frame), tint), 1 + mottle)
    art = _inset(face, border + 0.05, border + 0.1, height / WIDTH_PX - split)
    art[:] = painting(rng, art.shape[1], len(art))
    text = _inset(face, border + 0.05, split + 0.08, border + 0.07)
    paleness = deck_rng.uniform(0.3, 0.9)
    text[:] = text * (1 - paleness) + 235 * paleness
    letter_px = rng.uniform(5, 9)
    for y in np.arange(letter_px, len(text) * rng.uniform(0.5, 1), letter_px * 1.3):
        paint.write(text, paint.gibberish(rng, int(190 / letter_px)), (text.shape[1] / 2, y), letter_px, (30, 30, 30))
    paint.write(frame, paint.gibberish(rng, 12), (40, 6), 7, paint.paper_colour(rng))
    _rule(art, (30, 30, 30))
    _rule(text, tint)
    return face


def picture_card(deck: int, rng: Generator) -> np.ndarray:
    """A picture, with or without a border."""
    deck_rng = default_rng(deck)
    rim = pick(deck_rng, (paint.paper_colour, paint.paper_colour, paint.any_colour))(deck_rng)
    face = paint.blank(WIDTH_PX, _height(deck_rng, 0.6), rim)
    border = pick(deck_rng, (0, 0, 0.03, 0.05, 0.09))
    art = _inset(face, border, border, border)
    art[:] = painting(rng, art.shape[1], len(art))
    return face


def tile_card(deck: int, rng: Generator) -> np.ndarray:
    """One creature, logo or word on a plain or wooden ground."""
    deck_rng = default_rng(deck)
    height = _height(deck_rng, 0.7)
    ground = pick(deck_rng, (paint.paper_colour, paint.any_colour, paint.ink_colour))(deck_rng)
    face = wood(deck_rng, WIDTH_PX, height) if deck_rng.random() < 0.25 else paint.blank(WIDTH_PX, height, ground)
    centre = np.array([WIDTH_PX, height]) / 2
    if deck_rng.random() < 0.75:
        figure(rng, face, centre, WIDTH_PX * rng.uniform(0.25, 0.48))
    else:
        paint.write(face, paint.gibberish(rng, int(rng.integers(2, 8))), centre, 24, paint.any_colour(rng))
    return face


def number_card(deck: int, rng: Generator) -> np.ndarray:
    """A big numeral on a coloured panel."""
    deck_rng = default_rng(deck)
    height = _height(deck_rng, 0.1)
    paper = paint.paper_colour(deck_rng)
    border = deck_rng.uniform(0, 0.09)
    hue = deck_rng.uniform(0, 360)
    badge = pick(deck_rng, (DISC, DISC, MOTIFS["square"], MOTIFS["flower"]))
    ink = paint.hsv(hue + 72 * int(rng.integers(5)), 0.85, 0.85)
    numeral = str(rng.integers(10))
    face = paint.blank(WIDTH_PX, height, paper)
    _inset(face, border, border, border)[:] = ink
    outline = badge * (WIDTH_PX * 0.36, height * 0.38) @ paint.rotation(deck_rng.uniform(-0.5, 0.5))
    paint.fill(face, outline + (WIDTH_PX / 2, height / 2), paper)
    paint.write(face, numeral, (WIDTH_PX / 2, height / 2), 64, ink)
    for corner in ((22, 24), (WIDTH_PX - 22, height - 24)):
        paint.write(face, numeral, corner, 20, paper)
    return face


def shapes_card(deck: int, rng: Generator) -> np.ndarray:
    """Bold shapes and letters on white, running off the edge."""
    deck_rng = default_rng(deck)
    height = _height(deck_rng, 0.25)
    inks = [paint.ink_colour(deck_rng) for _ in range(4)]
    face = paint.blank(WIDTH_PX, height, paint.paper_colour(deck_rng))
    for size in np.geomspace(rng.uniform(25, 80), 10, int(rng.integers(3, 14))):
        centre = rng.random(2) * (WIDTH_PX, height)
        if rng.random() < 0.2:
            paint.write(face, paint.gibberish(rng, 2), centre, size, pick(rng, inks))
        else:
            shape = pick(rng, (*OUTLINES, blob(rng))) @ paint.rotation(rng.uniform(0, 7))
            paint.fill(face, shape * size + centre, pick(rng, inks))
    return face


def any_palette(rng: Generator) -> list[Colour]:
    if rng.random() < 0.4:
        return [paint.as_colour(rng.normal(ink, 12)) for ink in PALETTE]
    return [*(paint.ink_colour(rng) for _ in range(3)), paint.any_colour(rng), paint.paper_colour(rng)]


def recut(rng: Generator, face: np.ndarray) -> np.ndarray:
    """A pattern at another angle, scale and place, so that the card's edge runs through its pieces."""
    height, width = face.shape[:2]
    cut = cv2.getRotationMatrix2D(rng.random(2) * width, pick(rng, (0, 45, rng.uniform(0, 90))), rng.uniform(0.55, 1.3))
    return cv2.warpAffine(face, cut, (width, height), borderMode=pick(rng, (cv2.BORDER_WRAP, cv2.BORDER_REFLECT)))


def pattern_card(deck: int, rng: Generator) -> np.ndarray:
    """An edge-to-edge pattern in any palette."""
    deck_rng = default_rng(deck)
    face = random_design(rng, TRAINING_FAMILIES, any_palette(deck_rng)).draw(WIDTH_PX)
    face = recut(rng, face) if rng.random() < 0.5 else face
    return cv2.resize(face, (WIDTH_PX, _height(deck_rng, 0.85)))


def card_back(deck: int, height: int) -> np.ndarray:
    """A plain, finely patterned or ornate back."""
    deck_rng = default_rng([deck, 1])
    paper = paint.paper_colour(deck_rng)
    ink = paint.any_colour(deck_rng)
    style = deck_rng.random()
    if style < 0.45:
        return paint.blank(WIDTH_PX, height, pick(deck_rng, (ink, paint.hsv(0, 0, deck_rng.uniform(0.4, 0.95)))))
    face = paint.blank(WIDTH_PX, height, paper)
    border = pick(deck_rng, (0, 0.05, 0.08))
    panel = _inset(face, border, border, border)
    if style < 0.7:
        panel[:] = ornament(deck_rng, panel.shape[1], len(panel), ink, [paper, ink])
    else:
        patch = random_design(deck_rng, TRAINING_FAMILIES, [paper, ink, ink, ink]).draw(int(deck_rng.integers(16, 50)))
        panel[:] = np.tile(patch, (14, 9, 1))[: len(panel), : panel.shape[1]]
    return face


KINDS: tuple[Kind, ...] = (
    playing_card,
    symbol_card,
    trading_card,
    picture_card,
    tile_card,
    number_card,
    shapes_card,
    pattern_card,
)
