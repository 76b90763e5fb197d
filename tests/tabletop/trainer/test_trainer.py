"""Rounds on a screen, profiles and progress."""

import json
import time
from contextlib import closing
from io import BytesIO
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest

from referee.core.game import Illegal
from referee.core.names import checked_name
from referee.observation.colours import Colour
from tabletop.errors import NotFound
from tabletop.storage.database import StoreError
from tabletop.trainer import progress
from tabletop.trainer.garden import PRESENTS
from tabletop.trainer.next_drill import next_drill
from tabletop.trainer.packs import our_pack
from tabletop.trainer.profile_store import ProfileStore
from tabletop.trainer.rounds import Round
from tabletop.trainer.views import round_state
from tabletop.wording import to_builtins
from tests.playing import setup
from tests.training import picking, wrong_answer
from vision.core.photos import decode_photo
from webui.app import create_app


@pytest.fixture
def trainer(app, clock):
    app.profiles.now = app.profiles.stopwatch = clock
    app.trainer.rng.seed(1)
    return app.trainer


@pytest.fixture
def child(app):
    return app.profiles.add("owl").id


def answer(trainer, round_id, *, right):
    """Return the question's topic."""
    question = trainer.round(round_id).asked.question
    trainer.run(round_id, lambda current: picking(current, question.answer if right else wrong_answer(question)))
    trainer.run(round_id, Round.go_on)
    return question.topic


def state(trainer, round_id):
    """Return what the screen shows after the next tick."""
    trainer.keep_alive(round_id)
    trainer.tick()
    return to_builtins(round_state(trainer.round(round_id)))


def test_a_missed_design_comes_back_a_little_later_even_in_another_round(app, trainer, child):
    missed = answer(trainer, trainer.start(child, "find-the-twin", "screen").id, right=False)
    again = trainer.start(child, "find-the-twin", "screen").id
    assert [answer(trainer, again, right=True) == missed for _ in range(8)] == [False] * 3 + [True] + [False] * 4
    assert (state(trainer, again)["phase"], app.profiles.children()[0][1]) == ("over", 8)


def test_children_train_at_once_each_at_their_own_level(app, trainer, child):
    other = app.profiles.add("owl")
    rounds = [trainer.start(each, "find-the-twin", "screen").id for each in (child, other.id)]
    for _ in range(7):
        for each, right in zip(rounds, (True, False), strict=True):
            answer(trainer, each, right=right)
    strong, weak = (state(trainer, each)["question"] for each in rounds)
    assert (other.name, len(strong["options"]) > 6, len(weak["options"]) < 4, weak["answer"]) == (
        "Owl 2",
        True,
        True,
        None,
    )


@pytest.mark.parametrize(
    ("right", "offered"),
    [
        (True, ["which-has-more", "who-takes-whom", "put-in-order", "battle", "guess-the-share"]),
        (False, ["which-has-more", "who-takes-whom"] * 2 + ["which-has-more", "put-in-order"]),
    ],
)
def test_play_next_takes_turns_and_brings_a_new_drill_sooner_to_a_child_who_is_ready(
    app, trainer, child, right, offered
):
    played = []
    while len(played) < len(offered):
        played.append(next_drill(app.profiles.profile(child)[1], ["illusion", "smurf"]).name)
        each = trainer.start(child, played[-1], "screen").id
        for _ in range(8):
            answer(trainer, each, right=right)
    assert played == offered


def test_the_family_has_the_games_that_it_played_unless_it_says_otherwise(app, family, child):
    client = create_app(app).test_client()
    assert client.get(f"/api/trainer/next/{child}").json == {"games": [], "drill": None}
    family.start(setup("smurf"))
    assert client.get(f"/api/trainer/next/{child}").json == {"games": ["smurf"], "drill": "who-takes-whom"}
    assert client.post("/api/trainer/games", json={"owned": {"illusion": True}}).json["games"] == ["illusion", "smurf"]
    assert client.post("/api/trainer/games", json={"owned": {"smurf": False}}).json["games"] == ["illusion"]
    assert "no game" in client.post("/api/trainer/games", json={"owned": {"chess": True}}).json["error"]


def test_every_present_is_drawn_and_a_first_round_brings_one(app):
    client = create_app(app).test_client()
    names = ["ground", "parcel", *(each.name for each in PRESENTS)]
    assert {client.get(f"/api/garden/{name}.svg").mimetype for name in names} == {"image/svg+xml"}
    assert client.get("/api/garden/unicorn.svg").status_code == 404
    assert [each.stars for each in PRESENTS[:3]] == [4, 9, 15]


@pytest.mark.parametrize("ink", Colour)
def test_stripes_cover_the_ink_that_is_asked_about_and_no_other(app, ink):
    client = create_app(app).test_client()
    for card in our_pack("illusion").pool.cards[:4]:
        picture = decode_photo(BytesIO(client.get(f"/api/drills/illusion/{card.design}.jpg?hatched={ink}").data))
        black_percent = 100 * np.mean(picture.mean(axis=2) < 45)
        assert 2 * black_percent == pytest.approx(card.shares[ink].percent, abs=2)


def test_a_minute_ends_by_the_clock_and_is_the_one_to_beat(trainer, child, clock):
    minute = trainer.start(child, "minute", "screen").id
    for _ in range(2):
        clock.wait(25)
        answer(trainer, minute, right=True)
    assert state(trainer, minute)["seconds_left"] == 10
    clock.wait(10)
    assert (state(trainer, minute)["phase"], state(trainer, trainer.start(child, "minute", "screen").id)["best"]) == (
        "over",
        2,
    )


def test_the_robot_calls_the_match_after_its_delay_and_five_sets_win(trainer, child, clock):
    race = trainer.start(child, "race", "screen").id
    for _ in range(5):
        clock.wait(state(trainer, race)["rival_s"] - 0.1)
        assert state(trainer, race)["phase"] == "asking"
        clock.wait(0.2)
        assert state(trainer, race)["question"]["too_slow"]
        trainer.run(race, Round.go_on)
    assert state(trainer, race)["phase"] == "over"


def test_reading_a_round_leaves_it_to_the_clock(app, trainer, child, clock):
    client = create_app(app).test_client()
    race = trainer.start(child, "race", "screen")
    clock.wait(race.rival_s + 1)
    assert client.get(f"/api/rounds/{race.id}").json["phase"] == "asking"
    assert app.profiles.profile(child)[1] == []
    app.engine.tick()
    assert client.get(f"/api/rounds/{race.id}").json["question"]["too_slow"]
    assert (race.results, len(app.profiles.profile(child)[1])) == ((), 1)


def test_a_screen_is_told_when_the_clock_cannot_store_an_answer(app, trainer, child, clock):
    race = trainer.start(child, "race", "screen")
    app.profiles.delete(child)
    clock.wait(race.rival_s + 1)
    app.engine.tick()
    with pytest.raises(NotFound):
        trainer.round(race.id)


def test_the_camera_is_kept_only_while_the_childs_screen_polls(app, trainer, child, monkeypatch):
    computer = SimpleNamespace(seconds=time.monotonic())
    monkeypatch.setattr(time, "monotonic", lambda: computer.seconds)
    first = trainer.start(child, "battle", "table").id
    for polls, kept in ((True, True), (False, False), (True, True)):
        for _ in range(15):
            computer.seconds += 1
            if polls:
                trainer.keep_alive(first)
            app.engine.tick()
        assert app.engine.snapshot.withholds is kept


def test_the_table_is_lent_to_one_child_and_never_during_a_game(family, trainer, child):
    first = trainer.start(child, "battle", "table").id
    assert "cannot see the table" in state(trainer, first)["needs"]
    with pytest.raises(Illegal, match="Somebody else"):
        trainer.start(child, "battle", "table")
    trainer.stop(first)
    family.start(setup("smurf"))
    with pytest.raises(Illegal, match="A game is on the table"):
        trainer.start(child, "battle", "table")


def test_progress_is_told_by_weeks_with_the_designs_confused(app, trainer, child, clock):
    for results in ((False, True), (), (True, True)):
        each = trainer.start(child, "who-takes-whom", "screen").id
        for right in results:
            clock.wait(3)
            answer(trainer, each, right=right)
        clock.wait(7 * 86400)
    report = progress.report(app.profiles.profile(child)[1], None, clock().date())
    assert [(week["right_percent"], week["median_s"]) for week in report["weeks"]] == [(50, 3), (None, None), (100, 3)]
    assert [(each["game"], len(each["designs"]), each["times"]) for each in report["mix_ups"]] == [("smurf", 2, 1)]


@pytest.mark.parametrize("drill", ["find-the-twin", "same-or-different", "put-in-order"])
def test_an_answer_that_was_given_away_earns_no_star_and_is_counted_apart(app, trainer, child, clock, drill):
    each = trainer.start(child, drill, "screen").id
    for _ in range(8):
        while not state(trainer, each)["question"]["given_away"]:
            question = trainer.run(each, Round.hint).asked.question
            shown = state(trainer, each)["question"]
            assert shown["given_away"] or len(shown["help"]["area"]) - len(shown["help"]["shown"]) > 1
        assert tuple(shown["help"]["shown"]) in question.accepted
        answer(trainer, each, right=True)
    (week,) = progress.report(app.profiles.profile(child)[1], None, clock().date())["weeks"]
    assert (state(trainer, each)["phase"], state(trainer, each)["score"]) == ("over", 0)
    assert (app.profiles.children()[0][1], week["given_away"], week["right_percent"]) == (0, 8, None)


def test_a_star_that_the_release_gave_away_is_kept_though_its_answer_is_counted_apart(app, trainer, child, clock):
    answer(trainer, trainer.start(child, "battle", "screen").id, right=False)
    (missed,) = app.profiles.profile(child)[1]
    app.profiles.append(child, msgspec.structs.replace(missed, right=True, hints=3))
    (week,) = progress.report(app.profiles.profile(child)[1], None, clock().date())["weeks"]
    assert (app.profiles.children()[0][1], week["given_away"], week["right_percent"]) == (1, 1, 0)


@pytest.mark.parametrize("name", ["Fox", "Fox 2", "F" * 30])
def test_a_child_who_is_imported_never_looks_like_one_who_is_here(app, tmp_path, clock, name):
    with closing(ProfileStore(tmp_path / "cousins", clock)) as cousins:
        content = cousins.exported(cousins.add("fox", name).id)
    for _ in range(2):
        app.profiles.add("fox", name)
    for _ in range(2):
        app.profiles.import_profile(content)
    foxes = [each for each, _ in app.profiles.children()]
    assert (foxes[0].name, [each.ground for each in foxes]) == (name, [0, 1, 2])
    assert len({checked_name(each.name) for each in foxes}) == 3


def test_a_profile_is_exported_deleted_and_imported_whole(app, trainer, child):
    profile_store = app.profiles
    profile_store.rename(child, "Ówl <3")
    answer(trainer, trainer.start(child, "battle", "screen").id, right=False)
    before, content = profile_store.profile(child), profile_store.exported(child)
    profile_store.delete(child)
    assert "Ówl".encode() not in (app.folder / "profiles.sqlite3").read_bytes()
    with pytest.raises(NotFound):
        profile_store.profile(child)
    for saved in (content.decode().encode("utf-16"), content):
        profile_store.import_profile(saved)
    assert profile_store.profile(child) == before
    for bad, cause in (
        (content[:-9], "not a profile"),
        (json.dumps({**json.loads(content), "version": 3}).encode(), "newer"),
    ):
        with pytest.raises(Illegal, match=cause):
            profile_store.import_profile(bad)


def test_damaged_profiles_are_reported_and_left_alone(tmp_path, clock):
    (tmp_path / "profiles.sqlite3").write_text("?")
    with closing(ProfileStore(tmp_path, clock)) as profile_store, pytest.raises(StoreError, match="is damaged"):
        profile_store.add("owl")
    assert (tmp_path / "profiles.sqlite3").read_text() == "?"


def test_older_answers_that_are_imported_later_do_not_set_the_level_back(app, trainer, child, clock):
    profile_store = app.profiles
    round_id = trainer.start(child, "battle", "screen").id
    for _ in range(4):
        clock.wait(5)
        answer(trainer, round_id, right=True)
    profile, records = profile_store.profile(child)
    profile_store.delete(child)
    for part in (records[2:], records[:2]):
        profile_store.merge(profile, part)
    assert profile_store.profile(child)[1] == records
