"""What sleeves, lamps and cameras do to the picture."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.games.twin_it.moves import Claim
from referee.observation.colours import Colour
from samples.art import paint
from samples.simulator.table import clutter
from samples.simulator.table.things import cut_out
from tabletop.engine.scorekeeper import Scorekeeper
from tests import rows
from tests.filming import Scramble
from tests.overhead import OverheadCamera
from tests.playing import setup
from tests.staging import SHOT_GROUPS, VIEW, photograph, place, rows_of
from vision.core.frame import Frame

DESIGNS = [0, 30, 9, 9, 45, 0, 60, 9]


def gains(image, time_s):
    return cv2.multiply(image, (0.8, 1, 1.2, 0)) if time_s > 0.3 else image


def flicker(image, time_s):
    """Mains light under a rolling shutter: bands that run down the picture."""
    bands = 1 + 0.08 * np.sin(2 * np.pi * (np.arange(len(image)) / len(image) * 3 + time_s * 10))
    return paint.shaded(image, np.tile(bands[:, None], image.shape[1]).astype(np.float32))


def hunting(image, time_s):
    blur_px = 3 * np.sin(np.pi * np.clip((time_s - 0.2) / 0.7, 0, 1))
    return cv2.GaussianBlur(image, (0, 0), blur_px) if blur_px > 0.1 else image


def filmed(image, fault):
    return (Frame(fault(image, tick / 24), tick / 24) for tick in range(30))


@pytest.mark.parametrize("border_mm", [2, 5])
def test_sleeved_cards_among_a_box_and_a_mug_are_the_same_cards(reader, deck, border_mm):
    rng, cards = np.random.default_rng(border_mm), rows_of(deck, DESIGNS)
    mug = replace(clutter.round_thing(rng), size_mm=(60, 60)).placed((0, 105), 0)
    box = cut_out(paint.blank(64, 32, (40, 30, 160)), 150, "clutter").placed((-60, -125), 0.05)
    layout = reader.read(photograph([mug, box, *(clutter.sleeve(rng, c, border_mm) for c in cards), *cards]).image)
    assert (len(layout.cards), list(map(list, layout.groups))) == (8, SHOT_GROUPS)


@pytest.mark.parametrize(("fault", "share"), [("glare", 0.1), ("glare", 0.3), *(("cover", n / 10) for n in (1, 3, 5))])
def test_a_look_alike_under_glare_or_cover_is_never_a_false_match(reader, deck, fault, share):
    """Each of the top row lies above a look-alike."""
    things, glare = rows_of(deck, [0, 9, 30, 45, 1, 10, 31, 46]), np.zeros((VIEW.height, VIEW.width), np.float32)
    for index in range(4):
        x, y = place(index)
        if fault == "cover":
            strip = cut_out(paint.blank(20, 28, (90, 90, 90)), 50, "clutter")
            things.append(strip.placed((x - 50 * (1 - share), y - 10), 0))
        else:
            middle = VIEW.to_pixels(np.array([[x + 8, y + 8]]))[0].astype(int).tolist()
            cv2.circle(glare, middle, round(85 * np.sqrt(share / np.pi)), 1.5, cv2.FILLED)
    layout = reader.read(photograph(things, glare=cv2.GaussianBlur(glare, (0, 0), 4)).image)
    assert (len(layout.cards) >= 4, layout.groups) == (True, ())


@pytest.mark.parametrize("fault", [gains, flicker, hunting])
def test_identities_hold_and_no_arm_is_seen(shot, engine, fault):
    snapshots = list(OverheadCamera(engine).filming(filmed(shot.image, fault)))
    seen = {
        (tuple(sorted(card.id for card in each.table.layout.cards)), each.table.layout.groups, each.notice)
        for each in snapshots
        if each.table
    }
    assert seen == {(tuple(range(8)), tuple(map(tuple, SHOT_GROUPS)), None)}
    assert not any(each.hands.hands for each in snapshots)


@pytest.mark.parametrize("fault", [gains, flicker, hunting])
def test_shares_hold(engine, family, fault):
    family.start(setup("illusion"))
    image = rows.photograph(rows.lay_row(rows.cards_with(Colour.RED, 5, 30, 14), width_px=80))
    tables = [each.table for each in OverheadCamera(engine).filming(filmed(image, fault)) if each.table]
    first, last = (
        sorted(each.shares[Colour.RED].percent for each in table.measures.values() if not each.arrow)
        for table in (tables[0], tables[-1])
    )
    assert last == pytest.approx(first, abs=1)
    assert family.kinds == ["turn-arrow", "insert", "insert"]


def test_one_tap_parts_false_twins_and_they_stay_apart_when_moved(engine, deck):
    camera = OverheadCamera(engine)
    cards = rows_of(deck, [0, 30, 0])
    assert camera.read_cards(Frame(photograph(cards).image, 0)).table.layout.groups == ((0, 2),)
    assert engine.run(lambda referee: (referee.part((0, 1)), referee.part((0, 2)))) == (False, True)
    for tick, things in enumerate([cards, *[[*cards[:2], cards[2].placed(place(5), 0.7)]] * 4], 1):
        table = camera.read_cards(Frame(photograph(things, seed=tick).image, tick / 10)).table
        assert (table.layout.groups, len(table.designs) < 2) == ((), True)
    assert sorted(card.id for card in table.layout.cards) == [0, 1, 2]


def test_what_was_parted_and_named_outlives_the_source_until_it_is_undone_or_another_game_begins(engine, family, deck):
    def reconnect(designs, seed):
        """Return the table as a new perception reads it."""
        return OverheadCamera(engine).read_cards(Frame(photograph(rows_of(deck, designs), seed=seed).image, 0)).table

    def part():
        assert engine.run(lambda referee: referee.part((0, 2)))

    name = reconnect([0, 30, 0, 30], 0).designs[1]
    part()
    family.start(setup("twin-it"))
    table = reconnect([0, 30, 0, 30], 1)
    assert (table.layout.groups, table.layout.maybe, table.designs[3]) == (((1, 3),), (), name)
    assert not table.designs.keys() >= {0, 2}
    assert [engine.run(lambda referee: referee.twin_corrections.take_back()) for _ in range(2)] == [True, False]
    assert reconnect([0, 9, 0], 2).layout.groups == ((0, 2),)
    part()
    family.start(setup("twin-it", players=3))
    assert reconnect([0, 9, 0], 3).layout.groups == ((0, 2),)


def test_not_twins_strikes_the_claim_out_and_parts_the_cards(engine, family, deck):
    camera = OverheadCamera(engine)
    family.start(setup("twin-it"))
    family.play(Claim("Owl"))
    scramble = Scramble(deck).race(None)
    family.sit(scramble.kitchen.seats)
    frames = list(scramble.frames(2.3))
    family.answer(camera.film(frames).latest, "Not twins")
    family.undo()
    assert (sum(family.scores.values()), engine.snapshot.not_twins) == (2, 0)
    engine.score(Scorekeeper.redo)
    snapshot = camera.read_cards(replace(frames[-1], time_s=9))
    assert (family.scores, snapshot.table.layout.groups) == ({"Fox": 0, "Owl": 1}, ())
