"""Naming cards by a deck's pictures."""

import itertools
import math
from functools import partial

import cv2
import numpy as np
import pytest

from benchmarks.score import assign
from referee.observation.observation import Need
from samples.art import paint
from samples.art.rainbow_rummy import deck as rainbow_rummy
from samples.art.smurf import deck as smurf
from samples.simulator import other_cards
from samples.simulator.rainbow_rummy import boxes
from samples.simulator.table.spreads import spread
from samples.simulator.table.things import card
from tabletop.decks.file import read_deck
from tabletop.decks.ours import our_examples
from tabletop.jobs.scan import namer_for
from tabletop.weights import namer_of, shipped_perception
from tests import staging
from tests.readers import FORMATS
from vision.core import quads
from vision.core.frame import Frame
from vision.hands.tracker import HandFrame, TrackedHand
from vision.link import PerceptionLink, Task
from vision.matching.faces import Face
from vision.recognition.bands import with_bands
from vision.recognition.face_index import LabelledFace
from vision.recognition.portraits import face_of
from vision.recognition.top_card import identify_top_card

BOX = partial(boxes.face, edition=2)
LABELS = list(dict.fromkeys(rainbow_rummy.CARDS))


def seen(seed, pictures, harshness=0.4):
    shot = spread(np.random.default_rng(seed), pictures, 90, harshness)
    return [Face.cut(shot.image, np.roll(each.corners, each.design, axis=0)) for each in shot.cards]


def taught(labels, face=BOX):
    return namer_of([LabelledFace(*each) for each in zip(labels, seen(1, list(map(face, labels)), 0.2), strict=True)])


def test_look_alikes_are_named_in_another_room_any_way_up():
    namer, labels = taught(LABELS), LABELS[::2]
    assert [namer.label(face) for face in seen(2, list(map(BOX, labels)))] == labels


def test_a_deck_that_the_first_release_taught_names_its_cards_under_other_light(reader):
    namer, labels = namer_for(None, read_deck(FORMATS / "deck-1-taught.deck")), LABELS[:10]
    shot = spread(np.random.default_rng(8), list(map(BOX, labels)), 90, 0.6)
    found = assign(reader.read(shot.image, namer), shot.cards)
    assert [found[true].label for true in shot.cards] == labels


def test_a_stranger_is_unsure_and_never_the_nearest_card():
    namer = taught([label for label in LABELS if " 3 " not in label and "green" not in label])
    strangers = [*map(BOX, ["red 3 down", "blue 3 across", "green 1 down"]), smurf.face("smurf", 4)]
    strangers += [cv2.resize(other_cards.playing_face(0, 3, 1), (224, 348)), paint.blank(224, 348, (200, 90, 40))]
    assert [namer.label(face) for face in seen(3, strangers)] == [None] * 6


def test_an_untaught_card_does_not_pass_for_one_that_differs_only_in_its_hatching():
    traits = list(itertools.product(range(3), [0], range(3), range(3)))
    pictures = [other_cards.symbol_face(3, *each) for each in traits]
    hollow = [place for place, (shape, *_, style) in enumerate(traits) if shape == 0 and style == 2]
    examples = [LabelledFace(str(place), face) for place, face in enumerate(seen(1, pictures, 0.2))]
    namer = namer_of([each for place, each in enumerate(examples) if place not in hollow])
    labels = [namer.label(face) for face in seen(2, pictures[:9], 0.3)]
    assert labels == [None if place in hollow else str(place) for place in range(9)]


def test_an_untaught_card_does_not_pass_for_one_whose_thin_lines_have_another_ink():
    traits = list(itertools.product(range(3), range(2), range(2), [2]))
    pictures = [other_cards.symbol_face(2004, *each) for each in traits]
    examples = [LabelledFace(str(place), face) for place, face in enumerate(seen(1, pictures, 0.3))]
    known = [place for place, (_, ink, *_) in enumerate(traits) if ink == 0]
    namer = namer_of([examples[place] for place in known])
    labels = [namer.label(face) for face in seen(2, pictures, 0.4)]
    assert labels == [str(place) if place in known else None for place in range(len(traits))]


def test_a_card_that_looked_blank_in_one_picture_does_not_name_every_blank_face():
    blank = paint.blank(224, 348, (235, 235, 235))
    namer = namer_of([LabelledFace("faint", face_of(each)) for each in (blank, other_cards.symbol_face(3, 0, 0, 0, 2))])
    assert namer.label(seen(2, [blank], 0.1)[0]) is None
    assert namer_of([LabelledFace("blank", face_of(blank))]).label(seen(2, [blank], 0.1)[0]) == "blank"


@pytest.mark.parametrize("seed", [7, 8])
def test_a_blank_card_with_a_shadow_on_it_is_none_of_the_printed_ones(seed):
    namer = taught(LABELS, partial(boxes.face, edition=4203))
    blanks = [paint.blank(224, 348, (level,) * 3) for level in range(90, 230, 10)]
    assert {namer.label(face) for face in seen(seed, blanks, 0.8)} == {None}


def test_our_deck_names_no_card_of_a_bought_one():
    namer = namer_of(our_examples("rainbow-rummy"), whole=True)
    assert {namer.label(face) for face in seen(4, list(map(BOX, LABELS[::3])))} == {None}


def test_one_name_may_have_several_pictures_and_a_plain_back_is_known_by_its_colour():
    pictures = [BOX("brush"), rainbow_rummy.face("brush", 4), paint.blank(224, 348, (140, 60, 30))]
    namer = namer_of([LabelledFace(n, face_of(p)) for n, p in zip(["brush", "brush", "back"], pictures, strict=True)])
    faces = seen(5, [*pictures, paint.blank(224, 348, (40, 50, 190))], 0.2)
    assert [namer.label(face) for face in faces] == ["brush", "brush", "back", None]


def test_a_picture_with_two_names_is_unsure():
    face = face_of(smurf.face("smurf", 3))
    assert (
        namer_of([LabelledFace("one", face), LabelledFace("other", face)]).label(seen(6, [smurf.face("smurf")])[0])
        is None
    )


def test_an_empty_deck_names_nothing():
    assert namer_of([]).label(face_of(smurf.face("smurf", 3))) is None


@pytest.mark.parametrize("label", ["red 1 across", "green 2 down", "blue 0 both"])
def test_an_outline_is_widened_over_a_band_and_no_further(label):
    shot = spread(np.random.default_rng(7), [rainbow_rummy.face(label, 4)] * 3, 100, 0.2)
    true = shot.cards[1].corners
    left, top = (11 / 56 * ("down" not in label), 11 / 87 * ("across" not in label))
    to_frame = cv2.getPerspectiveTransform(np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]), np.float32(true))
    short = cv2.perspectiveTransform(np.array([[[left, top], [1, top], [1, 1], [left, 1]]]), to_frame)[0]
    assert quads.overlap(with_bands(shot.image, short), true) > 0.94
    assert with_bands(shot.image, true) is true


def naming_by(namer):
    return shipped_perception(PerceptionLink(lambda game: namer, Task(Need.NAMES)))


def heap(*cards):
    return staging.photograph([card(smurf.face(label, 4), 56).placed(at, turn) for label, at, turn in cards])


def test_the_top_card_of_a_heap_is_found_from_the_outline_of_one_beneath():
    shot = heap(("gargamel", (0, 0), 0), ("smurf", (16, 12), 0.5))
    under, top = (each.corners for each in shot.cards)
    label, quad = identify_top_card(
        shot.image, under, Face.cut(shot.image, under), namer_of(our_examples("smurf")), [under]
    )
    assert (label, quads.overlap(quad, top) > 0.95) == ("smurf", True)


@pytest.mark.parametrize(("shift_mm", "hand", "new"), [(2, True, True), (0, True, False), (2, False, False)])
def test_a_twin_that_lands_squarely_is_a_new_card_if_a_hand_brought_it(shift_mm, hand, new):
    perception = naming_by(namer_of(our_examples("smurf")))
    first = heap(("smurf", (0, 0), 0.1))
    second = heap(("smurf", (0, 0), 0.1), ("smurf", (shift_mm, 0), 0.1))
    hands = (TrackedHand(0, tuple(first.cards[0].corners[2]), (0, 1), 80, 6, 0, True),) * hand
    for tick, shot in enumerate([first, first, second, second, second]):
        arms = np.zeros((100, 160), np.uint8)
        perception.link.evidence.hand_frames.append(
            HandFrame(tick / 4 - 0.1, hands if tick == 2 else (), arms, 4, False)
        )
        perception.link.evidence.hand_frames.append(HandFrame(tick / 4, (), arms, 4, False))
        table = perception.read_cards(Frame(shot.image, tick / 4)).table
    (top,) = table.layout.cards
    assert (top.label, top.id > 0, table.laid_from.get(top.id)) == ("smurf", new, 6 if new else None)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("game", ["smurf", "bought"])
def test_the_cards_of_a_selfie_film_are_named_as_well(game, mirrored):
    labels = list(dict.fromkeys(smurf.CARDS)) if game == "smurf" else LABELS[::5]
    namer = namer_of(our_examples("smurf"), whole=True) if game == "smurf" else taught(LABELS)
    shot = spread(np.random.default_rng(3), list(map(smurf.face if game == "smurf" else BOX, labels)), 90, 0.3)
    image = cv2.flip(shot.image, 1) if mirrored else shot.image
    perception = naming_by(namer)
    for tick in range(3):
        cards = perception.read_cards(Frame(image, tick / 4)).table.layout.cards
    places = [(len(image[0]) - x if mirrored else x, y) for x, y in (each.corners.mean(0) for each in shot.cards)]
    assert [min(cards, key=lambda card: math.dist(card.middle, at)).label for at in places] == labels
