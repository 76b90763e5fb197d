"""`tableref review`."""

import json

import pytest
from click.testing import CliRunner

from referee.observation.colours import Colour
from tableref.cli import main
from tests import rows
from tests.filming import LANDS_S, RATE_HZ, Scramble
from tests.staging import write_video


def review(*words):
    return CliRunner().invoke(main, ["review", *map(str, words), "--game", "twin-it"])


def filmed(scramble, path):
    return write_video(path, [frame.image for frame in scramble.frames()], RATE_HZ), "--seats", scramble.seats_option


def test_it_prints_the_match_the_claim_and_the_result(deck, tmp_path):
    result = review(*filmed(Scramble(deck).race(-5), tmp_path / "game.avi"), "--json")
    match, claim, last = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, match["event"], match["t"]) == (0, "match", 0)
    assert (claim["event"], claim["verdict"], claim["player"]) == ("claim", "won", "Owl")
    assert claim["t"] == pytest.approx(LANDS_S - 5 / RATE_HZ, abs=0.05)
    assert (last["event"], last["scores"]) == ("result", {"Fox": 0, "Owl": 1})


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
    assert result["scores"] == {"Fox": 1, "Owl": 0}


@pytest.mark.parametrize("seats", [["A@6 B@12,C@3"], ["A@6; B@12:30 C@3"], ["A@6,", "B@12", "C@3"]])
def test_seats_are_all_read_however_they_are_parted(seats, monkeypatch):
    setups = []
    monkeypatch.setattr("tableref.reviewing.review_video", lambda video, setup, *_, **__: setups.append(setup))
    assert review("game.avi", *(word for each in seats for word in ("--seats", each))).exit_code == 0
    assert setups[0].players == ("A", "B", "C")
