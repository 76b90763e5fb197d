"""From an empty data folder and a camera that is set up, to the first ruling: how many taps, and is each in view?"""

from dataclasses import replace
from itertools import count

import pytest
from playwright.sync_api import expect

from referee.observation.colours import Colour
from tabletop.jobs.recorded import recorded
from tests.filming import RATE_HZ, Scramble
from tests.observations import scenes
from tests.overhead import OverheadCamera
from tests.rows import bought_back, cards_with, lay_row, photograph
from tests.staging import eventually
from tests.webui.auditing import audit
from tests.webui.hosting import COUNT_TAPS, LISTEN, pick_players, tap, taps
from vision.core.frame import Frame

MOST_TAPS = 5


@pytest.fixture
def laptop(site, new_page):
    site.app.camera.update(set_up=True)
    page = new_page(1366, 768)
    page.add_init_script(COUNT_TAPS + LISTEN)
    return page


@pytest.fixture
def new_camera(site, monkeypatch):
    """Attaches a camera, which the test hands its frames or recorded observations."""
    eventually(lambda: site.app.sources.state()[1]["status"] == "problem")  # the runner has found no real one
    return lambda: OverheadCamera(site.app.engine).show_on(site.app.sources, monkeypatch)


def start(site, page, title, *players):
    page.goto(site.url)
    page.get_by_role("link", name="Play A whole game").click()
    page.get_by_role("radio", name=title).click()
    pick_players(page, *players)
    expect(page.locator("#camera-switch.filming")).to_be_visible()
    tap(page, "Start the game")
    expect(page.locator("#scores li")).to_have_count(len(players))


def test_twin_it_seats_the_players_as_they_reach_in_and_rules_on_a_slap(site, laptop, new_camera, family, deck):
    camera = new_camera()
    start(site, laptop, "Twin It!", "Owl", "Fox")
    expect(laptop.get_by_role("heading", name="Owl, put both hands on the middle")).to_be_visible()
    laptop.wait_for_function("() => said[0]?.startsWith('Owl, put both hands')")
    for observation in recorded(scenes.path_of(scenes.reaching_in), camera.perception.link):
        camera.send(observation)
    frames = Scramble(deck).race(None, lands_s=0.6).frames(1.4)
    camera.film(replace(frame, time_s=frame.time_s + observation.time_s + 1 / RATE_HZ) for frame in frames)
    expect(laptop.get_by_role("heading", name="Fox wins a pair!")).to_be_visible()
    assert taps(laptop) <= MOST_TAPS
    assert [child.picture for child, _ in site.app.profiles.children()] == ["owl", "fox"]

    camera = new_camera()
    for observation in recorded(scenes.path_of(scenes.dead_heat), camera.perception.link):
        camera.send(observation)
    for name in ("Owl wins it", "Undo", "One more for Owl", "One less for Fox"):
        expect(laptop.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    audit(laptop)
    for name, scores in (("One more for Owl", "Owl1Fox1"), ("One less for Fox", "Owl1Fox0")):
        tap(laptop, name)
        expect(laptop.locator("#scores")).to_have_text(scores)
    for name in ("Stop", "Stop and count", "Rematch", "The same game again"):
        tap(laptop, name)
    expect(laptop.get_by_role("heading", name="Deal the cards")).to_be_visible()
    assert family.scoresheet["players"] == ("Fox", "Owl")


def test_illusion_judges_a_challenge_once_the_row_is_turned_over(site, laptop, new_camera, family):
    scene = lay_row(cards_with(Colour.RED, 5, 25, 14))
    camera = new_camera()
    times_s = count()

    def film(readings):
        image = photograph(scene)
        for _ in range(readings):
            camera.read_cards(Frame(image, next(times_s)))

    film(1)
    start(site, laptop, "Illusion", "Fox", "Owl")
    film(4)
    scene.lay(*(bought_back("spots").placed(front.at_mm, front.angle_rad) for front in scene.things[1:4]))
    film(4)
    expect(laptop.get_by_text("Fox takes the red arrow!").last).to_be_visible()
    assert (family.scores, taps(laptop) <= MOST_TAPS) == ({"Fox": 1, "Owl": 0}, True)
