"""Named cards from pixels to the journal: corrections, and one game after another."""

from itertools import count

import numpy as np
import pytest
from msgspec.structs import replace

from samples.art.rainbow_rummy.deck import face
from samples.simulator.rainbow_rummy import boxes
from samples.simulator.table.spreads import spread
from tabletop.engine.names import name_card
from tabletop.engine.referee import CameraReferee
from tabletop.weights import shipped_perception
from tests.playing import setup
from vision.core.frame import Frame
from vision.tracking import named_cards as roll


@pytest.fixture(scope="module")
def image():
    labels = ["green 2 down", "red 3 down", *["back"] * 5]
    return spread(np.random.default_rng(1), [face(label, 4) for label in labels], 90, 0.1).image


@pytest.fixture
def umpire(desk, image):
    umpire, times_s = CameraReferee(shipped_perception(), desk), count()

    def kinds():
        for _ in range(3):
            umpire.read(Frame(image, next(times_s)))
        return [played["move"]["kind"] for played in desk.scorekeeper.moves()[::-1]]

    desk.scorekeeper.start(setup("rainbow-rummy"))
    umpire.kinds = kinds
    assert kinds() == ["turn", "show"]
    return umpire


def test_a_rematch_does_not_book_the_old_row(umpire, scorekeeper):
    scorekeeper.start(setup("rainbow-rummy"))
    assert umpire.kinds() == []


def test_another_game_reads_the_cards_by_its_own_names(umpire, scorekeeper):
    scorekeeper.start(setup("smurf"))
    assert umpire.kinds() == []
    assert {card.label for card in umpire.perception.cards.table.layout.cards} == {None}


def test_a_card_that_turns_out_to_be_no_game_card_is_struck_out(umpire):
    name_card(umpire, 1, "stripe")
    assert umpire.kinds() == ["turn"]


def test_naming_a_card_whose_move_was_undone_changes_no_other(umpire, scorekeeper):
    scorekeeper.undo()
    name_card(umpire, 1, "red 1 down")
    assert (umpire.kinds(), scorekeeper.moves()[0]["move"]["card"]) == (["turn"], "green 2 down")


def interrupt(monkeypatch, owner, name, action):
    """The action comes once, as from another thread, just before that function returns."""
    function = getattr(owner, name)

    def interrupted(*arguments):
        monkeypatch.setattr(owner, name, function)
        result = function(*arguments)
        action()
        return result

    monkeypatch.setattr(owner, name, interrupted)


def test_a_card_that_is_corrected_while_a_picture_is_read_has_not_left_the_row(umpire, scorekeeper, monkeypatch):
    interrupt(monkeypatch, umpire.perception, "name", lambda: name_card(umpire, 1, "red 1 down"))
    assert (umpire.kinds(), scorekeeper.moves()[0]["move"]["card"]) == (["turn", "show"], "red 1 down")


def test_a_name_that_is_given_while_the_card_is_read_again_is_kept(desk, monkeypatch):
    faces = [face("green 2 down", 4), boxes.face("red 3 both", 2), *[face("back", 4)] * 5]
    image, umpire = spread(np.random.default_rng(1), faces, 100, 0.2).image, CameraReferee(shipped_perception(), desk)
    desk.camera.change(lambda old: replace(old, store_pictures=False))  # so that the name is not learnt from a picture
    desk.scorekeeper.start(setup("rainbow-rummy"))
    for time_s in (0, 1):
        umpire.read(Frame(image, time_s))
    (unknown,) = (card.id for card in umpire.perception.cards.table.layout.cards if not card.label)
    interrupt(monkeypatch, roll, "identify_top_card", lambda: name_card(umpire, unknown, "red 3 both"))
    for time_s in (2, 3):
        umpire.read(Frame(image, time_s))
    assert desk.scorekeeper.moves()[0]["move"]["card"] == "red 3 both"
