from collections import Counter
from itertools import combinations

import cv2
import numpy as np
import pytest

from referee.games.rainbow_rummy.cards import NUMBERS, USUAL_COLOURS, WAYS, RainbowCard
from referee.games.smurf.cards import Character
from referee.observation.colours import Colour
from samples.art.illusion import printed as illusion
from samples.art.illusion.deck import ARROWS, CARDS, OUR_INKS
from samples.art.printing.decks import Bitmap, printed_deck
from samples.art.printing.drawing import Pen, picture
from samples.art.printing.lettering import write
from samples.art.printing.pdf import PAPERS, deck_pdf
from samples.art.rainbow_rummy import deck as rainbow_rummy
from samples.art.smurf import deck as smurf
from tabletop.jobs.scan import SCANS, namer_for
from tests.cutting import (
    OFF_MM,
    PX_PER_MM,
    cut,
    cut_lines,
    document,
    page,
    photograph,
    table_photos,
    uncut,
)

# Printing takes seconds, so only the quickest deck is tried on both papers.
PRINTS = [("twin-it", "a4"), ("illusion", "letter"), ("rainbow-rummy", "a4"), *(("smurf", paper) for paper in PAPERS)]
PRINTS += [("memory", "a4")]
each_print = pytest.mark.parametrize(("game", "paper"), PRINTS)


def rough(image):
    """Without the hairlines that renderers disagree on. An edge 0.5 mm out still differs by over 45 levels."""
    return cv2.GaussianBlur(image, (0, 0), 0.8 * PX_PER_MM).astype(int)


def intended(side, size_mm, bleed_mm):
    art = side.draw()
    if not isinstance(art, Bitmap):
        return picture(art, size_mm, PX_PER_MM, bleed_mm)
    size = [round((mm + 2 * art.bleed_mm) * PX_PER_MM) for mm in size_mm]
    pixels, spare = cv2.resize(art.pixels, size, interpolation=cv2.INTER_AREA), 3 * PX_PER_MM
    trim = round((3 + art.bleed_mm - bleed_mm) * PX_PER_MM)
    return np.pad(pixels, [(spare, spare), (spare, spare), (0, 0)], constant_values=255)[trim:-trim, trim:-trim]


def test_rainbow_rummy_has_49_different_cards_that_build_rainbows_both_ways():
    *labels, _ = rainbow_rummy.CARDS
    cards = [RainbowCard.labelled(label, USUAL_COLOURS) for label in labels if label != "brush"]
    assert (len(rainbow_rummy.CARDS), len(cards), len(set(cards))) == (55, 49, 49)
    for colour in USUAL_COLOURS:
        own = [card for card in cards if card.colour == colour]
        assert {card.number for card in own} == set(NUMBERS)
        assert [sum(card.serves(way) for card in own) for way in WAYS] == [4, 4]


def test_the_smurf_rules_have_39_cards_in_four_roles():
    assert [smurf.CARDS.count(role) for role in Character] == [12, 12, 12, 3]


@pytest.mark.parametrize("deck", [rainbow_rummy, smurf])
def test_every_face_differs_and_bleed_only_adds_to_it(deck):
    faces = {label: deck.face(label, 3) for label in {*deck.CARDS, "back"}}
    assert len({face.tobytes() for face in faces.values()}) == len(faces)
    assert {(face.shape, face.dtype.name) for face in faces.values()} == {((261, 168, 3), "uint8")}
    assert cv2.absdiff(deck.face("back", 3, 3)[9:-9, 9:-9], faces["back"]).mean() < 1


def test_twin_it_prints_135_cards_with_singles_pairs_and_trebles():
    cards = printed_deck("twin-it").cards
    copies = Counter(side.label for card in cards for side in card)
    assert (len(cards), Counter(copies.values())) == (135, {1: 18, 2: 54, 3: 48})


@pytest.mark.parametrize(("game", "paper", "advice"), [("snap", "a4", "twin-it"), ("smurf", "a3", "letter")])
def test_an_unknown_game_or_paper_is_refused_with_the_choices(game, paper, advice):
    with pytest.raises(ValueError, match=advice):
        deck_pdf(game, paper)


@each_print
def test_pages_fit_the_paper_and_say_how_to_print_them(game, paper):
    pages = document(game, paper)
    assert len(pages) == 2 * {"twin-it": 12, "illusion": 14, "rainbow-rummy": 7, "smurf": 5, "memory": 2}[game]
    assert len(deck_pdf(game, paper)) < 3e6
    for sheet in pages:
        assert sheet.get_size() == pytest.approx({"a4": (595.3, 841.9), "letter": (612, 792)}[paper], abs=0.1)
    margin = int(6.35 * PX_PER_MM)
    for number in (0, 1):
        assert "100%, two-sided, flip on long edge" in pages[number].get_textpage().get_text_bounded()
        ink = page(game, paper, number).min(axis=2) < 250
        assert ink.sum() == ink[margin:-margin, margin:-margin].sum()


@each_print
def test_cut_marks_give_true_size_with_two_bleeds_between_cards(game, paper):
    sides_mm = {"twin-it": (50, 50), "memory": (55, 55)}.get(game, (87, 56))
    for lines, side_mm in zip(cut_lines(game, paper), sides_mm, strict=True):
        assert np.diff(lines)[::2] == pytest.approx(side_mm, abs=0.15)
        assert np.diff(lines)[1::2] == pytest.approx(6, abs=0.15)


def test_the_ruler_is_50_mm_long():
    ink = page("smurf", "a4", 0)[-10 * PX_PER_MM :].min(axis=2) < 200
    assert max(len(run) for row in ink for run in row.tobytes().split(b"\0")) / PX_PER_MM == pytest.approx(50, abs=0.5)


@each_print
def test_each_front_fills_its_marks_and_bleed_and_has_its_own_back_behind_it(game, paper):
    deck = printed_deck(game)
    for index in (*range(12), len(deck.cards) - 1):
        for back in (False, True):
            printed = uncut(game, paper, index, back=back, spare_mm=OFF_MM)
            expected = intended(deck.cards[index][back], deck.size_mm, OFF_MM)
            assert abs(rough(printed) - rough(expected)).max() < 45, (index, back)


@pytest.mark.parametrize("game", ["rainbow-rummy", "smurf"])
def test_a_back_is_inked_to_the_edge_of_its_bleed(game):
    piece = uncut(game, "a4", 0, back=True, spare_mm=2.6)
    assert np.r_[piece[0], piece[-1], piece[:, 0], piece[:, -1]].min(axis=1).max() < 200


@pytest.fixture(scope="module")
def figures():
    """What each Illusion card's back says, read off the PDF."""

    def lettered(percent):
        write(pen := Pen(), f"{percent}%", 15, 6, 8, weight=0.16)
        return picture(pen.shapes, (30, 12), PX_PER_MM)[..., 1].ravel()

    known = np.array([lettered(percent) for percent in range(100)], np.float32)

    def read(back, row):
        seen = cv2.getRectSubPix(back, (150, 60), (37.5 * PX_PER_MM - 0.5, (15 + 19 * row) * PX_PER_MM - 0.5))
        return int(np.argmin((known**2).sum(axis=1) - 2 * known @ seen[..., 1].ravel().astype(np.float32)))

    backs = (uncut("illusion", "letter", number, back=True, spare_mm=0) for number in range(CARDS))
    return [{colour: read(back, row) for row, colour in enumerate(Colour)} for back in backs]


def test_illusions_figures_are_true_and_no_cut_can_reach_the_ink(figures):
    for number, printed in enumerate(figures):
        front = illusion.front(number)
        margin = OFF_MM * len(front) // 87
        kept = front[margin:-margin, margin:-margin]
        for colour, ink in zip(Colour, OUR_INKS[1:], strict=False):
            inked = cv2.countNonZero(cv2.inRange(kept, ink, ink))
            assert inked == cv2.countNonZero(cv2.inRange(front, ink, ink))
            assert abs(100 * inked / front[..., 0].size - printed[colour]) <= 0.5


def test_illusion_is_read_back_from_crooked_cards(figures):
    rng, misses = np.random.default_rng(0), []
    for arrow, numbers in enumerate(rng.permutation(CARDS)[:20].reshape(4, 5).tolist()):
        cuttings = [cut(rng, "illusion", index, paper="letter") for index in (CARDS + arrow, *numbers)]
        photo = photograph(rng, cuttings, card_px=120)
        found = SCANS["illusion"](photo.image).layout.cards
        places = [card.among([each.corners for each in found]) for card in photo.cards]
        assert None not in places
        assert [found[place].arrow for place in places] == [ARROWS[arrow], *[None] * 5]
        for number, place in zip(numbers, places[1:], strict=True):
            for colour, figure in figures[number].items():
                misses.append(abs(found[place].colours[colour] - figure))
                assert misses[-1] <= found[place].errors[colour] + 0.5  # the figure is rounded
    assert np.mean(misses) < 0.5


def test_twin_it_is_read_back_from_crooked_cards(reader):
    """Each table holds every copy of fifteen designs, so each lies beside its look-alikes."""
    rng, cards, true, said = np.random.default_rng(0), printed_deck("twin-it").cards, set(), set()
    for first in range(0, 120, 15):
        labels = {f"design {number}" for number in range(first, first + 15)}
        sides = [(index, back) for index, card in enumerate(cards) for back in (0, 1) if card[back].label in labels]
        photo = photograph(rng, [cut(rng, "twin-it", index, back=back) for index, back in sides], columns=7)
        layout = reader.read(photo.image)
        outlines = [card.corners for card in photo.cards]
        laid = {card.id: photo.cards[lying_at(card.corners, outlines)] for card in layout.cards}
        true |= {frozenset(pair) for pair in combinations(photo.cards, 2) if pair[0].label == pair[1].label}
        said |= {frozenset(map(laid.get, pair)) for group in layout.groups for pair in combinations(group, 2)}
    assert said <= true
    assert len(said) >= 0.9 * len(true)


def lying_at(corners, outlines):
    return np.linalg.norm(np.mean(outlines, axis=1) - np.mean(corners, axis=0), axis=1).argmin()


@pytest.mark.parametrize(("game", "deck"), [("rainbow-rummy", rainbow_rummy), ("smurf", smurf)])
def test_table_photos_show_the_whole_deck_where_they_say(game, deck):
    photos = list(table_photos(game, card_px=56, harshness=0))
    assert Counter(card.label for photo in photos for card in photo.cards) == Counter(deck.CARDS, back=len(photos))
    for card in photos[0].cards:
        flat = cv2.getPerspectiveTransform(np.float32(card.corners), np.float32([[0, 0], [56, 0], [56, 87], [0, 87]]))
        seen, face = cv2.warpPerspective(photos[0].image, flat, (56, 87)), deck.face(card.label, 1)
        assert np.corrcoef(*(cv2.blur(each, (5, 5)).ravel() for each in (seen, face)))[0, 1] > 0.7


@pytest.mark.parametrize("game", ["rainbow-rummy", "smurf"])
def test_named_cards_are_read_back_from_crooked_cards_without_teaching(reader, game):
    said, true = [], []
    for photo in table_photos(game):
        cards = reader.read(photo.image, namer_for(game, None)).cards
        places = [card.among([each.corners for each in cards]) for card in photo.cards]
        said += [None if place is None else cards[place].label for place in places]
        true += [card.label for card in photo.cards]
    assert said == true
