"""Named cards from pixels to the journal: corrections, and one game after another."""

from itertools import count

import numpy as np
import pytest

from samples.art.rainbow_rummy.deck import face
from samples.simulator.rainbow_rummy import boxes
from samples.simulator.table.spreads import spread
from tabletop.engine.names import name_card
from tests.overhead import OverheadCamera
from tests.playing import setup
from vision.core.frame import Frame
from vision.tracking import naming


@pytest.fixture(scope="module")
def image():
    labels = ["green 2 down", "red 3 down", *["back"] * 5]
    return spread(np.random.default_rng(1), [face(label, 4) for label in labels], 90, 0.1).image


@pytest.fixture
def camera(engine):
    return OverheadCamera(engine)


@pytest.fixture
def kinds_after_reading(camera, family, image):
    """Two cards of a row have been booked. Reads the same picture thrice more."""
    times_s = count()

    def read():
        for _ in range(3):
            camera.read_cards(Frame(image, next(times_s)))
        return family.kinds

    family.start(setup("rainbow-rummy"))
    assert read() == ["turn", "show"]
    return read


def test_a_rematch_does_not_book_the_old_row(kinds_after_reading, family):
    family.start(setup("rainbow-rummy"))
    assert kinds_after_reading() == []


def test_another_game_reads_the_cards_by_its_own_names(kinds_after_reading, family, engine):
    family.start(setup("smurf"))
    assert kinds_after_reading() == []
    assert {card.label for card in engine.snapshot.table.layout.cards} == {None}


def test_a_card_that_turns_out_to_be_no_game_card_is_struck_out(kinds_after_reading, engine):
    name_card(engine, 1, "stripe", may_store=lambda: True)
    assert kinds_after_reading() == ["turn"]


def test_naming_a_card_whose_move_was_undone_changes_no_other(kinds_after_reading, family, engine):
    family.undo()
    name_card(engine, 1, "red 1 down", may_store=lambda: True)
    assert (kinds_after_reading(), family.moves[-1]["card"]) == (["turn"], "green 2 down")


def interrupt(monkeypatch, owner, name, action):
    """The action comes once, as from another thread, just before that function returns."""
    function = getattr(owner, name)

    def interrupted(*arguments):
        monkeypatch.setattr(owner, name, function)
        result = function(*arguments)
        action()
        return result

    monkeypatch.setattr(owner, name, interrupted)


def test_a_card_that_is_corrected_while_a_picture_is_read_has_not_left_the_row(
    kinds_after_reading, camera, family, engine, monkeypatch
):
    def correct():
        name_card(engine, 1, "red 1 down", may_store=lambda: True)

    interrupt(monkeypatch, camera.perception, "read_cards", correct)
    assert (kinds_after_reading(), family.moves[-1]["card"]) == (["turn", "show"], "red 1 down")


def test_a_name_that_is_given_while_the_card_is_read_again_is_kept(camera, family, engine, monkeypatch):
    faces = [face("green 2 down", 4), boxes.face("red 3 both", 2), *[face("back", 4)] * 5]
    image = spread(np.random.default_rng(1), faces, 100, 0.2).image
    family.start(setup("rainbow-rummy"))
    for time_s in (0, 1):
        camera.read_cards(Frame(image, time_s))
    (unknown,) = (card.id for card in engine.snapshot.table.layout.cards if not card.label)
    # No picture is stored, so that the name is not learnt from one.
    interrupt(
        monkeypatch,
        naming,
        "identify_top_card",
        lambda: name_card(engine, unknown, "red 3 both", may_store=lambda: False),
    )
    for time_s in (2, 3):
        camera.read_cards(Frame(image, time_s))
    assert family.moves[-1]["card"] == "red 3 both"
