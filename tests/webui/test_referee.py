"""The camera's referee: its routes, and the running product in a real browser."""

import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from referee.observation.observation import Observation
from tableref.cli import main
from tabletop.storage.table_settings import TableSettingsFile
from tests import slaps
from tests.filming import RATE_HZ
from tests.overhead import OverheadCamera
from tests.playing import setup
from tests.staging import SHOT_GROUPS, write_video
from tests.webui.hosting import from_menu
from vision.core.frame import Frame
from webui.app import create_app


@pytest.fixture
def camera(app, family, monkeypatch):
    family.start(setup("twin-it"))
    return OverheadCamera(app.engine).show_on(app.sources, monkeypatch)


@pytest.fixture
def client(app, camera):
    return create_app(app).test_client()


def test_hints_are_off_or_come_after_so_many_seconds(client, camera, shot):
    def groups_at(time_s):
        camera.read_cards(Frame(shot.image, time_s))
        return client.get("/api/state").json["groups"]

    client.post(
        "/api/referee/seats",
        json={"seats": [{"name": n, "clock": 3, "area": [0, 0, 0.01, 0.01]} for n in ("Fox", "Owl")]},
    )
    assert groups_at(0) == []
    client.post("/api/referee/settings", json={"hints_after_s": 5})
    assert (groups_at(4), groups_at(5)) == ([], SHOT_GROUPS)
    client.post("/api/referee/settings", json={"just_slaps": True})
    assert groups_at(6) == []


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("referee/settings", {"hints_after_s": -1}, 400, ">= 0"),
        ("referee/seats", {"seats": [{"name": "Fox", "clock": 6}]}, 422, "one seat for each player"),
        ("referee/seats", {"seats": [{"name": "Fox", "clock": 6}, {"name": "Owl", "clock": 99}]}, 422, "from 0 to 12"),
        ("referee/answer", {"id": "gone", "choice": 0}, 409, "settled already"),
        ("referee/tally", {"player": "Left", "points": 1}, 409, "only for Just settle slaps"),
        ("referee/mark", {"place": [0.5, 2]}, 400, "<= 1"),
        ("replays", {}, 404, "No hand has moved"),
    ],
)
def test_a_wrong_request_gets_its_cause(client, path, body, status, cause):
    answer = client.post(f"/api/{path}", json=body)
    assert (answer.status_code, cause in answer.json["error"]) == (status, True)


def test_a_slap_is_ruled_on_replayed_overruled_and_saved(site, page, family, race, tmp_path):
    family.start(setup("twin-it"))
    family.sit(race.seats)
    page.goto(site.showing(race.path))
    expect(page.get_by_role("heading", name="Fox wins a pair!")).to_be_visible()
    page.keyboard.press("Space")
    replay = page.get_by_role("dialog", name="Replay")
    expect(replay.get_by_text(re.compile(r"Fox by \d+\s±\s\d+\sms"))).to_have_count(2)
    replay.get_by_role("slider").fill("3")
    page.keyboard.press("ArrowRight")
    expect(replay.get_by_text("Frame 5 of")).to_be_visible()
    replay.get_by_role("button", name="A frame on").press("Space")
    expect(replay.get_by_text("Frame 6 of")).to_be_visible()
    page.route("**/clip.webm", lambda route: route.fulfill(status=404, json={"error": "It has gone."}), times=1)
    replay.get_by_role("link", name="Save clip").click()
    expect(page.locator("#refusal")).to_have_text("It has gone.")
    with page.expect_download() as download:
        replay.get_by_role("link", name="Save clip").click()
    replay.get_by_role("button", name="Owl wins it").click()
    expect(page.get_by_role("list", name="Scores")).to_have_text("Fox0Owl1")
    from_menu(page, "Moves and taps")
    expect(page.get_by_role("heading", name="Disputes")).to_be_visible()
    download.value.save_as(tmp_path / "clip.webm")
    page.goto((tmp_path / "clip.webm").as_uri())
    page.wait_for_function("() => document.querySelector('video').videoWidth === 960")


def test_names_are_dragged_round_the_picture(site, page, family, race, tmp_path):
    family.start(setup("twin-it"))
    page.goto(site.showing(write_video(tmp_path / "still.avi", race.images[:15], RATE_HZ)))
    expect(page.locator("#caption", has_text="finished")).to_be_visible()
    picture = page.locator("#picture").bounding_box()
    with page.expect_response("**/referee/seats"):
        page.get_by_role("button", name="Fox's seat").hover()
        page.mouse.down()
        page.mouse.move(picture["x"], picture["y"] + picture["height"] / 2 + 14, steps=4)
        page.mouse.up()
    expect(page.locator("#seats .upright")).to_have_text("Fox")
    page.get_by_role("button", name="Start refereeing").click()
    expect(page.locator("#prompt")).to_have_text("Fox flips next.")
    assert {seat.name: round(seat.clock) for seat in TableSettingsFile(tmp_path / "data").current.seats} == {
        "Fox": 9,
        "Owl": 0,
    }


def test_one_tap_settles_slaps_and_counts_them_with_no_names_or_flags(site, page, race, tmp_path):
    page.goto(site.showing(write_video(tmp_path / "still.avi", race.images[:15], RATE_HZ)))
    expect(page.locator("#matches li")).to_have_count(1)
    from_menu(page, "Just settle slaps")
    expect(page.get_by_role("heading", name="Slap away!")).to_be_visible()
    site.showing(race.path)
    expect(page.get_by_role("heading", name="Left was first!")).to_be_visible()
    expect(page.get_by_text(re.compile(r"Left by \d+"))).to_have_count(2)
    expect(page.locator("#scores li").first).to_have_text("Left1")
    expect(page.locator("#matches li, #seats .name")).to_have_count(0)


def test_one_tap_corrects_the_tally_of_races_and_the_place_can_be_marked(site, page, shot, tmp_path):
    page.goto(site.showing(write_video(tmp_path / "table.avi", [shot.image] * 2)))
    from_menu(page, "Just settle slaps")
    expect(page.get_by_role("heading", name="Slap away!")).to_be_visible()
    race = slaps.slap({}, slaps.hand("Bear", slaps.MIDDLE), slaps.hand("Hare", slaps.MIDDLE, 5))
    site.app.engine.run(lambda referee: referee.update(Observation(10, referee.link.task.generation, slap=race)))
    expect(page.locator("#scores li")).to_have_text(["Left1", "Right0"])
    page.get_by_role("button", name="Right was first").click()
    expect(page.locator("#scores li")).to_have_text(["Left0", "Right1"])
    page.get_by_role("button", name="One more for Left").click()
    expect(page.locator("#scores li")).to_have_text(["Left1", "Right1"])
    page.get_by_role("button", name="Mark the place").click()
    page.get_by_role("button", name="The place to race for").press("ArrowLeft")
    expect(page.locator(".place-ring")).to_have_attribute("style", re.compile(r"--x: 48"))
    page.goto(f"{site.url}screen")
    expect(page.locator("#standing li")).to_have_text(["Left1", "Right1"])


def test_a_wrong_ruling_is_shown_first_saved_and_played_again(site, page, race, tmp_path, family):
    family.start(setup("twin-it"))
    family.sit(race.seats)
    page.goto(site.showing(write_video(tmp_path / "game.avi", race.images[:1] * 30 + race.images[:66], RATE_HZ)))
    expect(page.locator("#rulings")).to_contain_text("Replay")
    (ruling,) = site.app.engine.run(lambda referee: referee.clips.rulings)
    from_menu(page, "Report a wrong ruling")
    expect(page.get_by_role("dialog")).to_contain_text("with the names Fox and Owl")
    page.wait_for_function("() => document.querySelector('#report img').naturalWidth === 960")
    note = page.get_by_label("What should it have been?")
    note.press_sequentially("<b>Ówl & 100%")
    note.hover()
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the file").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    expect(page.get_by_role("dialog")).to_contain_text(f"tableref review {path.name}")
    reported, *_, claim, _ = CliRunner().invoke(main, ["review", str(path)]).stdout.splitlines()
    assert reported.endswith(f'Reported: "{ruling.ruling}" The note: "<b>Ówl & 100%"')
    assert "Fox wins a pair!" in claim
