"""Drills at the table, from simulated video."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from referee.observation.colours import Arrow, Colour, Measure, Share
from referee.observation.layout import Card, Doubt, Layout
from referee.observation.table import TableState
from samples.art.illusion.deck import colour_card
from samples.art.smurf import deck as smurf
from samples.simulator.rainbow_rummy import boxes as rummy_boxes
from samples.simulator.smurf import boxes as smurf_boxes
from samples.simulator.table.camera import View
from samples.simulator.table.spreads import spread
from samples.simulator.table.things import card
from tabletop.decks.deck import Deck, DeckPicture
from tabletop.trainer.rounds import Round
from tabletop.trainer.table_cards import sure_cards, table_pack
from tabletop.trainer.views import round_state
from tabletop.wording import to_builtins
from tests.filming import Scramble
from tests.overhead import OverheadCamera
from tests.slaps import table_of
from tests.staging import photograph
from tests.training import latest_round, picking, wrong_answer
from vision.core import quads
from vision.core.frame import Frame
from vision.tracking.evidence import Evidence


def test_no_question_is_built_on_a_card_that_vision_is_unsure_of():
    seen = table_of({(100 * (place + 1), 100): design for place, design in enumerate("aabbcde")})
    a, _, b, _, c, d, e = cards = seen.layout.cards
    layout = replace(seen.layout, cards=(*cards[:-1], replace(e, unsure=Doubt.GLARE)), maybe=((b.id, c.id),))
    assert [each.at[0] for each in sure_cards("twin-it", replace(seen, layout=layout))] == [100, 200, 600]

    named = (replace(a, label="smurf"), replace(b, label="smurf", unsure=Doubt.COVERED), c)
    assert [each.id for each in sure_cards("smurf", TableState(0, replace(layout, cards=named)))] == [str(a.id)]

    plain = Measure(dict.fromkeys(Colour, Share(10, 0.3)))
    measures = {
        a.id: replace(plain, doubt=Doubt.SHADOW),
        b.id: replace(plain, arrow=Arrow(Colour.RED, (1, 0))),
        d.id: plain,
    }
    assert [each.id for each in sure_cards("illusion", TableState(0, layout, measures=measures))] == [str(d.id)]


def pool_of(game, decks, faces):
    """Lays the faces out, which are given by name."""
    shot = spread(np.random.default_rng(1), list(faces.values()), 100, 0.2)
    cards = tuple(
        Card(number, quads.as_points(each.corners), label)
        for number, (each, label) in enumerate(zip(shot.cards, faces, strict=True))
    )
    return table_pack(game, decks, TableState(0, Layout(*shot.image.shape[1::-1], cards)), Evidence(), shot.image).pool


def test_the_cards_on_the_table_are_called_by_their_own_names_whatever_was_taught(app):
    printed = {label: smurf.face(label, 4) for label in ("smurf", "gargamel")}
    boxed = {label: smurf_boxes.face(label, edition=3) for label in printed}
    app.decks.add(Deck("Begun", "smurf"))
    assert str(pool_of("smurf", app.decks, printed).spoken["smurf"]) == "Cat"
    for faces in (printed, boxed):
        app.decks.teach_game("smurf", DeckPicture.of("smurf", faces["smurf"]))
    assert [str(pool_of("smurf", app.decks, each).spoken["smurf"]) for each in (printed, boxed)] == ["Cat", "Smurf"]


def test_a_box_that_is_partly_taught_has_no_more_cards_than_a_box_holds(app):
    faces = {label: rummy_boxes.face(label, 2) for label in ("red 1 down", "blue 0 both")}
    app.decks.teach_game("rainbow-rummy", DeckPicture.of("red 1 down", faces["red 1 down"]))
    deck = pool_of("rainbow-rummy", app.decks, faces).deck
    assert (len(deck), len({tuple(label.split()[:2]) for label in deck})) == (46, 7 * 5)


@pytest.fixture
def train(app, monkeypatch):
    """Plays a film to a child's round, frame by frame, and yields the time and the round's state."""
    camera = OverheadCamera(app.engine).show_on(app.sources, monkeypatch)
    monkeypatch.setattr("tabletop.engine.loan._LENT_S", 1e6)
    app.trainer.rng.seed(0)

    def play(drill, frames):
        round_id = app.trainer.start(app.profiles.add("owl").id, drill, "table").id
        for number, frame in enumerate(frames):
            camera.track_hands(frame)
            if number % 5 == 0:
                camera.read_cards(frame)
                app.trainer.keep_alive(round_id)
                app.trainer.tick()
                yield frame.time_s, round_state(app.trainer.round(round_id))

    return play


@pytest.mark.parametrize(("touched", "right"), [(2, True), (0, False)])
def test_a_hand_on_a_card_is_the_answer(train, deck, touched, right):
    table = Scramble(deck)
    hand = table.fox.hands[0]
    hand.withdraw(hand.move(1.2, hand.behind(np.array(table.cards[touched].at_mm), 25), 0.6) + 1)
    states = dict(train("same-or-different", table.frames(2.8)))
    assert [states[time_s]["phase"] for time_s in sorted(states)[0:12:5]] == ["waiting", "asking", "asking"]
    question = states[max(states)]["question"]
    assert question["right"] is right
    assert right or (question["lesson"]["kind"], bool(question["lesson"]["twins"])) == ("faces", True)


def test_after_the_first_question_a_card_that_is_laid_is_the_answer(app, train, deck):
    table = Scramble(deck)
    cat, other, mouse, laid = (
        card(smurf.face(name, 4), 70, n) for n, name in enumerate(["smurf", "smurf", "smurfette", "smurf"])
    )
    for old, new in zip(table.cards, (cat, other, mouse), strict=True):
        table.script.take(old, 0)
        table.script.lay(new.placed(old.at_mm, 0))
    table.script.lay(spare := card(smurf.face("smurf", 4), 70, 9).placed((-130, 90), 0))
    away = laid.placed(table.fox.hands[0].home[:2], 0)
    table.script.lay(away)
    table.do.carry(1.4, table.fox.hands[0], away, laid.placed((140, -90), spare.angle_rad))
    for _, state in train("battle", table.frames(5)):
        if state["phase"] == "asking" and not state["results"]:
            assert not state["question"]["can_lay"]
            app.trainer.run(state["id"], lambda current: current.pick(current.asked.question.answer[0]).go_on())
        elif state["phase"] == "told":
            break
    assert (state["question"]["can_lay"], state["question"]["right"]) == (True, True)
    assert state["question"]["picked"][0] not in [each["id"] for each in state["question"]["options"]]


def test_in_a_race_a_slap_on_the_twins_wins_them(app, train, deck, clock):
    app.profiles.now = app.profiles.stopwatch = clock
    states = [state for _, state in train("race", Scramble(deck).race(None, lands_s=0.6).frames(1.5))]
    assert states[-1]["results"] == (True,)


def test_a_question_is_asked_afresh_when_its_cards_have_moved(train, deck):
    table = Scramble(deck)
    table.script.take(table.cards[2], 1)
    table.script.lay(table.cards[2].placed((-60, 110), 0), 1)
    asked = [state["question"] for _, state in train("same-or-different", table.frames(3)) if state["question"]]
    first, last = ({str(each["corners"]) for each in question["options"]} for question in (asked[0], asked[-1]))
    assert (len(last), first != last) == (3, True)


def test_the_card_that_is_accepted_as_having_more_truly_has(app, train):
    cards = [colour_card(number) for number in range(6)]
    things = [each.front().placed(((n % 3 - 1) * 80, (n // 3 - 0.5) * 105), 0) for n, each in enumerate(cards)]
    image = photograph(things, view := View(960, 640, 2.5, 5)).image
    list(train("which-has-more", (Frame(image, tick / 10) for tick in range(16))))
    question, places = latest_round(app.trainer).asked.question, view.to_pixels(np.array([t.at_mm for t in things]))
    truth = {
        f.id: cards[np.linalg.norm(places - f.at, axis=1).argmin()].percents[question.cue.split()[1]]
        for f in question.cards
    }
    assert question.accepted == {(max(truth, key=truth.get),)}


@pytest.fixture
def on_photo(app, shot, clock, monkeypatch):
    """Starts a drill on a photo of a pair and a treble. Returns a function that taps, and gives the state after it."""
    camera = OverheadCamera(app.engine, "photo").show_on(app.sources, monkeypatch)
    monkeypatch.setattr("tabletop.engine.loan._LENT_S", 1e6)
    app.profiles.stopwatch = clock
    app.trainer.rng.seed(0)
    times_s = count()

    def start(drill):
        round_id = app.trainer.start(app.profiles.add("owl").id, drill, "table").id

        def after(command=lambda current: current):
            return to_builtins(round_state(app.trainer.run(round_id, command)))

        assert "cannot see" in after()["needs"]
        for _ in range(3):
            camera.read_cards(Frame(shot.image, next(times_s)))
            after()
        return after

    return start


@pytest.mark.parametrize("drill", ["race", "minute"])
def test_a_hunt_on_a_photo_keeps_a_tap_marks_the_twins_and_ends_with_the_last(on_photo, clock, drill):
    after = on_photo(drill)
    (first,) = after(lambda current: current.pick(current.asked.question.answer[0]))["question"]["picked"]
    clock.wait(5)
    assert after()["question"]["picked"] == [first]
    after(lambda current: current.pick(current.asked.question.answer[1]))
    second = after(Round.go_on)
    assert (len(second["found"]), len(second["question"]["options"])) in ((2, 6), (3, 5))
    missed = after(lambda current: picking(current, wrong_answer(current.asked.question)))
    assert missed["question"]["lesson"]["twins"]
    over = after(Round.go_on)
    assert (over["phase"], over["results"], over["still"]) == ("over", (True, False), True)


def test_half_a_slap_is_forgotten_but_not_a_hint_when_the_question_is_asked_afresh(app, on_photo, clock):
    after = on_photo("race")
    after(lambda current: current.hint().pick(current.asked.question.answer[0], by_hand=True))
    clock.wait(3)
    assert after()["question"]["picked"] == []
    assert after(lambda current: current.ask(current.asked.pack))["question"]["hints_left"] == 2


def test_a_photo_that_allows_no_question_says_so(on_photo):
    assert "This photo does not suit this game" in on_photo("battle")()["needs"]
