"""`tableref review`."""

import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

import tableref
from referee.core.seats import hours_apart
from referee.observation.colours import Colour
from samples.simulator.people.filming import Camera, film
from samples.simulator.people.kitchen import lay_table
from samples.simulator.people.snap import Prize, SnapTable
from samples.simulator.table.camera import View
from samples.simulator.table.surfaces import oak
from tableref.cli import main
from tests import rows
from tests.filming import LANDS_S, RATE_HZ, Scramble
from tests.staging import write_video


def review(*words):
    return CliRunner().invoke(main, ["review", *map(str, words), "--game", "twin-it"])


def filmed(scramble, path):
    return write_video(path, [frame.image for frame in scramble.frames()], RATE_HZ), "--seats", scramble.seats_option


@pytest.fixture
def bare_film(tmp_path):
    return write_video(tmp_path / "bare.avi", [np.full((64, 96, 3), 120, np.uint8)] * 2)


def test_it_prints_the_match_the_claim_and_the_result(deck, tmp_path):
    result = review(*filmed(Scramble(deck).race(-5), tmp_path / "game.avi"), "--json")
    match, claim, last = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, match["event"], match["t"]) == (0, "match", 0)
    assert (claim["event"], claim["verdict"], claim["player"]) == ("claim", "won", "Owl")
    assert claim["t"] == pytest.approx(LANDS_S - 5 / RATE_HZ, abs=0.05)
    assert (last["event"], last["scores"]) == ("result", {"Fox": 0, "Owl": 1})


def test_a_slowed_race_needs_no_options_states_no_lead_and_leaves_its_picture_and_clip(tmp_path):
    rng = np.random.default_rng(3)
    kitchen = lay_table(rng, View(480, 270, 0.55, 8), 2, [oak], 0.2)
    race = SnapTable(rng, kitchen, Prize.BELL).race(0.35, 0.15)
    kitchen.script.duration_s = 0.8
    video = write_video(tmp_path / "bell.avi", [each.image for each in film(rng, kitchen.script, Camera(180))], 30)
    done = CliRunner().invoke(main, ["review", str(video), "--json", "--out", str(tmp_path / "races")])
    claim, result = map(json.loads, done.stdout.splitlines())
    assert hours_apart(float(claim["player"]), race.players[0].clock) < 1.5
    assert (claim["verdict"], claim["slowed"], "millisecond" in claim["reason"]) == ("won", True, False)
    assert claim["t"] == pytest.approx(6 * race.first_s, abs=0.3)
    assert (result["scores"][claim["player"]], sorted(result["scores"].values())) == (1, [0, 1])
    assert cv2.imread(claim["picture"]).shape[1] == 1280
    assert cv2.VideoCapture(claim["clip"]).read()[0]


def test_a_film_with_no_race_says_what_to_try(bare_film):
    assert "I found no race. Film from above" in CliRunner().invoke(main, ["review", str(bare_film)]).stdout


def test_it_tells_of_a_mistake_in_words(deck, tmp_path):
    lines = review(*filmed(Scramble(deck).race(None, cards=(0, 2)), tmp_path / "game.avi")).stdout.splitlines()
    assert "Oops, Fox?" in lines[1]
    assert lines[2].endswith("At the end, Fox has 0 sets, Owl has 0 sets.")


@pytest.mark.parametrize(
    ("seats", "cause"),
    [
        ("Fox", "such as Fox@6"),
        ("Fox@6,Owl@25", '"Owl@25"'),
        ("Fox@6,Owl@nan", '"Owl@nan"'),
        ("Fox@12,Owl@0", "same place"),
        ("Fox@6,fox@12", "Two players are called"),
        ("Fox@6", "2 to 6 players"),
    ],
)
def test_wrong_seats_are_a_wrong_call(seats, cause):
    result = review("game.avi", "--seats", seats)
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), (b"", "not a video"), (b"words", "not a video")]
)
def test_a_file_that_is_no_video_is_refused_by_name(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "game.mp4").write_bytes(content)
    result = review(tmp_path / "game.mp4", "--seats", "Fox@6,Owl@12", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"game.mp4: {cause}" in result.stderr.replace("it is ", "")


def test_a_round_of_illusion_is_followed_from_the_arrow_to_the_turned_row(tmp_path):
    cards = rows.cards_with(Colour.RED, 5, 30, 14)
    scenes = [rows.lay_row(cards, width_px=80) for _ in range(2)]
    front = scenes[1].things[1]
    scenes[1].lay(cards[0].back().placed(front.at_mm, front.angle_rad))
    video = write_video(tmp_path / "row.avi", [image for each in scenes for image in [rows.photograph(each)] * 25])
    done = CliRunner().invoke(main, ["review", str(video), "--game", "illusion", "--seats", "Fox@6,Owl@12", "--json"])
    *moves, result = map(json.loads, done.stdout.splitlines())
    assert [move["kind"] for move in moves] == ["turn-arrow", "insert", "insert", "challenge", "measured"]
    assert [(move["move"]["kind"], move["move"]["by"]) for move in moves[1:3]] == [("insert", "Fox"), ("insert", "Owl")]
    assert result["scores"] == {"Fox": 1, "Owl": 0}


@pytest.mark.parametrize("seats", [["A@6 B@12,C@3"], ["A@6; B@12:30 C@3"], ["A@6,", "B@12", "C@3"]])
def test_seats_are_all_read_however_they_are_parted(seats, bare_film):
    done = review(bare_film, *(word for each in seats for word in ("--seats", each)), "--json")
    assert list(json.loads(done.stdout)["scores"]) == ["A", "B", "C"]


def test_the_command_prints_what_python_is_given(bare_film):
    progress = []
    (result,) = tableref.review(bare_film, seats={"Fox": 6, "Owl": 12}, on_progress=lambda *told: progress.append(told))
    assert (type(result), result.scores, progress[-1]) == (tableref.ResultEvent, {"Fox": 0, "Owl": 0}, (2, 2))
    assert review(bare_film, "--seats", "Fox@6,Owl@12", "--json").stdout == f"{json.dumps(result.as_json())}\n"
    assert review(bare_film, "--seats", "Fox@6,Owl@12").stdout == f"0:00.1  {result}\n"


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"game": "illusion"}, "SetupError", "needs seats"),
        ({"game": "chess", "seats": "Fox@6,Owl@12"}, "SetupError", 'no game "chess"'),
        ({"seats": {"Fox": 6, "Owl": 25}}, "SetupError", "clock position"),
        ({"seats": "Fox@6,Owl@12", "options": {"dice": 1}}, "SetupError", 'no option "dice"'),
        ({"game": "any", "mode": "triple"}, "SetupError", "needs a game"),
        ({"game": "any", "seats": "Fox@6,Fox@12"}, "SetupError", "Two players are called Fox"),
        ({"seats": "Fox@6,Owl@12", "out": "races"}, "SetupError", "only for the game"),
        ({"slowed": 0}, "SetupError", "more than 0"),
        ({"seats": "Fox@6,Owl@12", "deck": "gone.deck"}, "DeckError", "gone.deck"),
        ({}, "SourceError", "gone.mp4"),
    ],
)
def test_a_wrong_call_from_python_raises_a_public_error(arguments, error, cause):
    with pytest.raises(getattr(tableref, error), match=cause):
        next(tableref.review("gone.mp4", **arguments))
