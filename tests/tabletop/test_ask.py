"""What the referee answers to a photo or a film, and how a file reaches it."""

import io
import threading
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.core.messages import ENGLISH
from referee.observation.colours import Colour
from referee.observation.layout import Doubt
from tabletop.errors import NotFound
from tabletop.jobs.ask import queue
from tabletop.jobs.ask.first import who_was_first
from tabletop.jobs.ask.footage import Footage, read_footage, two_on_table
from tabletop.jobs.ask.in_order import is_it_in_order, shows_colour_cards
from tabletop.jobs.ask.same import are_they_the_same
from tabletop.views.annotate import annotate
from tabletop.views.layouts import in_words
from tests.rows import face, row_of, slot, table_of
from tests.staging import as_pillow, encoded, eventually, vast_png, write_video
from vision.colours.pictures import MeasuredPictures
from vision.core.frame import Frame, was_blanked
from webui.app import create_app

BARE = np.full((120, 160, 3), 90, np.uint8)


@pytest.fixture(scope="module")
def footage(shot, tmp_path_factory):
    cv2.imwrite(str(path := tmp_path_factory.mktemp("ask") / "table.png"), shot.image)
    return read_footage(path, path.name, lambda progress: None)


@pytest.fixture
def client(app):
    return create_app(app).test_client()


def send(client, content, name="mine.jpg"):
    """Returns the job's address, once it has been read."""
    url = f"/api/ask/{client.post('/api/ask', json={'name': name, 'size': len(content)}).json['id']}"
    half = len(content) // 2
    for offset, piece in [(0, content[:half]), (0, content[:half]), (half, content[half:])] if half else [(0, content)]:
        assert client.post(f"{url}/pieces/{offset}", data=piece).status_code == 204
    eventually(lambda: client.get(url).json["status"] == "done")
    return url


def said(answer):
    return f"{answer.headline} | {answer.reason}"


def loose(*faces):
    return {slot(place): each for place, each in enumerate(faces)}


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def test_twins_are_turned_the_same_way_and_a_blot_on_one_is_ringed(footage, shot, tmp_path):
    twins = are_they_the_same(footage, (0, 5))
    first, second = (decoded(twins.pictures[name]()).astype(int) for name in ("first", "second"))
    assert (twins.fields["pair"]["verdict"], twins.fields["pair"]["rings"]) == ("same", [])
    assert abs(first - second).mean() < abs(first - np.rot90(cv2.resize(second * 1.0, first.shape[:2]))).mean() / 2

    corners = np.array(footage.layout.cards[5].corners)
    blot = (0.6 * corners.mean(axis=0) + 0.4 * corners[0]).round().astype(int).tolist()
    cv2.imwrite(str(path := tmp_path / "blot.png"), cv2.circle(shot.image.copy(), blot, 11, (255, 0, 255), cv2.FILLED))
    blotted = are_they_the_same(read_footage(path, path.name, lambda progress: None), (0, 5))
    second = decoded(blotted.pictures["second"]())
    y, x = np.argwhere(cv2.inRange(second, (200, 0, 200), (255, 60, 255))).mean(axis=0) / second.shape[:2]
    (ring,) = blotted.fields["pair"]["rings"]
    assert said(blotted) == "They are different! | Look where they are ringed."
    assert cv2.pointPolygonTest(np.float32(ring), (x, y), measureDist=False) > 0


def test_what_is_unsure_is_never_called_matchless_or_different(footage):
    matchless = replace(footage.layout, groups=())
    maybe = replace(matchless, maybe=((0, 5),))
    blurred = replace(matchless, cards=(replace(matchless.cards[0], unsure=Doubt.BLURRED), *matchless.cards[1:]))
    for layout, headline in ((maybe, "1 pair may match"), (blurred, "I cannot read every card")):
        unsure = replace(footage, layout=layout)
        assert str(are_they_the_same(unsure, ()).headline) == headline
        assert are_they_the_same(unsure, (0, 5)).fields["pair"]["verdict"] == "unsure"
        assert in_words(layout)[0] == "8 cards, no sure match"
    assert str(are_they_the_same(replace(footage, layout=matchless), ()).headline) == "No matches"
    with pytest.raises(NotFound):
        are_they_the_same(footage, (0, 0))


def test_no_tag_leaves_its_card_to_cover_a_neighbours(footage):
    layout = replace(footage.layout, groups=tuple((card,) for card in range(8)))
    drawn = (annotate(footage.image, layout) != footage.image).any(axis=2)
    cards = np.zeros(drawn.shape, np.uint8)
    for card in layout.cards:
        cv2.fillPoly(cards, [np.int32(card.corners)], 1)
    assert not (drawn & ~cv2.dilate(cards, np.ones((21, 21))).astype(bool)).any()


@pytest.mark.parametrize(
    ("table", "cards", "colour", "words"),
    [
        (row_of(5, 12, 30), (), None, "The row is in order! | The red goes up"),
        (row_of(5, 14, 12, 30), (), None, "The row is out of order! | Card 3 has less red than card 2."),
        (row_of(5, 12.4, 11.9, 30), (), None, "Too close to call! | Turn over cards 2 and 3"),
        (row_of(5, 14, 12, 30), (4, 1), None, "Card 1 has more red! | It covers 30.0% of that card, and 5.0%"),
        (loose(face(5), face(30)), (), None, "Which colour?"),
        (loose(face(5), face(30)), (), Colour.RED, "Card 2 has more red!"),
        (loose(face(5), face(30, 100, Doubt.BACK)), (), Colour.RED, "read their backs. A card looks like a back"),
        (loose(face(5), face(9), face(30)), (), Colour.RED, "I see no row with an arrow"),
        (row_of(), (), None, "I found only one card"),
    ],
)
def test_a_row_or_two_cards_get_a_verdict(table, cards, colour, words):
    assert words in said(is_it_in_order(table_of(table), MeasuredPictures(), cards, colour))


def test_square_patterns_are_not_taken_for_colour_cards(footage):
    two = replace(footage.colours, layout=replace(footage.colours.layout, cards=footage.colours.cards[:2]))
    assert not shows_colour_cards(footage.colours)
    assert not shows_colour_cards(two)


def test_what_cannot_be_settled_says_why_and_leaves_nothing(client, app, tmp_path):
    jpeg = encoded(as_pillow(np.random.default_rng(0).integers(0, 255, (99, 99, 3), np.uint8)), "JPEG")
    film = write_video(tmp_path / "bare.avi", [BARE] * 4).read_bytes()
    cases = {
        b"": "mine.jpg: the file is empty.",
        b"just some words": "mine.jpg is neither a photo nor a film.",
        jpeg[: len(jpeg) // 2]: "mine.jpg: the photo is damaged or cut off",
        vast_png(40_000): "more than 110 million pixels",
        b"\0\0\0\x10ftypqt  \0\0\0\0": "mine.jpg: the recording was cut off",
        encoded(as_pillow(BARE), "AVIF"): "I found no cards Lay them face up",
        film: "I found no race in this film I saw no two players' hands come down on one place. Film from above",
    }
    for content, words in cases.items():
        url = send(client, content)
        state = client.get(url).json
        assert words in (state.get("problem") or f"{state['headline']} {state['reason']}")
    assert client.get(f"{url}?question=same").json["headline"] == "I found no cards"
    assert client.get(f"{url}?colour=mauve").status_code == 400
    assert list(app.folder.glob(".tableref-scratch/*")) == []


def test_a_file_that_is_too_large_is_refused_before_any_of_it_is_sent(client):
    refused = client.post("/api/ask", json={"name": "long.mov", "size": 1_000_000_001})
    assert (refused.status_code, refused.json["error"][:43]) == (413, "long.mov is larger than 1,000 MB. Trim the ")
    job = client.post("/api/ask", json={"name": "short.mov", "size": 4}).json["id"]
    for offset, piece in ((0, b"12345"), (1, b"1")):
        assert client.post(f"/api/ask/{job}/pieces/{offset}", data=piece).status_code == 422


def test_the_documented_route_still_puts_a_photo_on_the_table(client):
    posted = client.post("/api/source/photo", data={"photo": (io.BytesIO(encoded(as_pillow(BARE), "PNG")), "a.png")})
    assert posted.status_code == 202


def test_jobs_take_turns_stop_when_dropped_and_expire_with_their_files(tmp_path, monkeypatch):
    go_on = threading.Event()
    finished = []
    now_s = [0]

    def read(path, name, report):
        report(0.5)
        go_on.wait()
        report(1)
        finished.append(name)
        return Footage(BARE, None, {})

    monkeypatch.setattr(queue, "read_footage", read)
    with closing(queue.JobQueue(tmp_path, lambda: now_s[0])) as jobs:
        dropped, kept, abandoned = (jobs.begin(name, name, size) for name, size in (("a", 1), ("b", 1), ("c", 2)))
        for job in (dropped, kept, abandoned):
            jobs.receive(job, 0, b"1")
        eventually(lambda: dropped.progress)
        statuses = [job.status for job in (dropped, kept, abandoned)]
        jobs.drop(dropped)
        go_on.set()
        eventually(lambda: kept.status == "done")
        assert (statuses, finished) == (["reading", "waiting", "receiving"], ["b"])
        now_s[0] = 121
        jobs.expire()
        assert (jobs.get("b", kept.id), list(tmp_path.iterdir())) == (kept, [])
        now_s[0] += 901
        jobs.expire()
        with pytest.raises(NotFound):
            jobs.get("b", kept.id)


def test_a_film_in_which_the_light_went_out_says_that_a_race_may_be_missing(tmp_path):
    lit = np.random.default_rng(0).integers(60, 200, (15, 20, 3), np.uint8).repeat(8, 0).repeat(8, 1)
    path = write_video(tmp_path / "dark.avi", [lit] * 5 + [np.zeros_like(lit)] * 10 + [lit] * 5)
    assert "I could not see part" in said(who_was_first(read_footage(path, path.name, lambda progress: None), ENGLISH))


def test_two_cards_of_the_live_table_are_held_without_the_room(footage):
    held = two_on_table(Frame(footage.image, 0), footage.layout, footage.faces, (0, 5)).image
    middles = [tuple(round(each) for each in reversed(card.middle)) for card in footage.layout.cards]
    assert [number for number, at in enumerate(middles) if (held[at] == footage.image[at]).all()] == [0, 5]
    assert was_blanked(held)
