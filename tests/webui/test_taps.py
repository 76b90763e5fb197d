"""Every tap counts once, and every screen can do the same, in a real browser."""

import cv2
import numpy as np
from playwright.sync_api import expect

from referee.core.game import Setup
from referee.games.twin_it.moves import Claim
from samples.simulator.smurf import boxes
from samples.simulator.table.spreads import spread
from tests.overhead import OverheadCamera
from tests.playing import FOX, OWL, setup
from tests.training import latest_round, wrong_answer
from tests.webui.hosting import tap
from vision.core.frame import Frame

COUNT_COMMANDS = """window.commands = 0;
const plainFetch = fetch;
window.fetch = (path, options) => (window.commands += options?.method === "POST", plainFetch(path, options));"""
BROKEN_WORDS = """() => {
  const broken = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/[a-z]+/gi)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  }
  return broken;
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def double_tap(page, control, answered, gap_ms=450):
    """The second half lands in the same place, once `answered` is on the page. It must send nothing."""
    control.click()
    place = page.evaluate("() => JSON.parse(sessionStorage.getItem('last tap'))")
    expect(answered).to_be_visible()
    sent = page.evaluate("gap => (window.nextGapMs = gap, window.commands)", gap_ms)
    page.mouse.click(place["x"] + 3, place["y"] - 3)
    assert page.evaluate("() => window.commands") == sent


def quickly(page, name):
    page.evaluate("() => { window.nextGapMs = 80; }")
    tap(page, name)


def hold(page, path):
    """Returns the list in which the page's requests to that path wait."""
    held = []
    page.route(f"**{path}", lambda route: held.append(route))
    return held


def expect_scores(page, *scores):
    expect(page.locator("#playing .score strong")).to_have_text([str(score) for score in scores])


def test_a_double_tap_is_one_move_while_other_quick_taps_all_count(site, page, family):
    family.start(setup("twin-it"))
    page.add_init_script(COUNT_COMMANDS)
    page.goto(f"{site.url}play")
    for gap_ms, score in ((80, "1 set"), (450, "2 sets")):
        double_tap(page, button(page, "Pair! Fox"), page.get_by_text(score, exact=True), gap_ms)
    button(page, "Pair! Fox").press("Space")
    expect_scores(page, 3, 0)
    page.evaluate("() => { window.nextGapMs = 200; }")
    page.keyboard.press("Enter")
    held = hold(page, "/api/game/move")
    tap(page, "Pair! Owl")
    quickly(page, "Pair! Fox")
    expect_scores(page, 3, 0)
    for route, scores in zip(held, ((3, 1), (4, 1)), strict=True):
        route.continue_()
        expect_scores(page, *scores)
    page.unroute_all()

    family.start(setup("illusion"))
    tap(page, "Red")
    double_tap(page, button(page, "Card added"), page.get_by_role("group", name="A row of 2 cards"))
    double_tap(page, button(page, "Challenge!"), button(page, "Yes, it goes down"))
    assert family.kinds == ["turn-arrow", "insert", "challenge"]

    family.start(setup("twin-it", "timed"))
    tap(page, "Start the minute")
    expect(button(page, "One pair more for Fox")).to_be_visible()
    held = hold(page, "/api/game/move")
    for press in (tap, quickly, quickly):
        press(page, "One pair more for Fox")
    expect_scores(page, 0, 0)
    for route in reversed(held):
        route.continue_()
    expect_scores(page, 3, 0)


def test_a_double_tap_names_one_card_and_answers_no_question(site, page, tmp_path):
    faces = [boxes.face(label, 2) for label in ("smurf", "gargamel")]
    cv2.imwrite(str(tmp_path / "laid.png"), spread(np.random.default_rng(1), faces, 100, 0.2).image)
    page.add_init_script(COUNT_COMMANDS)
    page.goto(f"{site.showing(tmp_path / 'laid.png')}decks")
    tap(page, "Teach Smurf card game")
    expect(page.get_by_role("img", name="What the camera sees")).to_be_visible()
    tap(page, "Look at these cards")
    double_tap(page, button(page.locator(".panel"), "Smurf"), page.locator(".teaching li", has_text="Smurf"))

    site.app.trainer.rng.seed(0)
    assert page.request.post(f"{site.url}api/trainer/games", data={"owned": {"twin-it": True}}).ok
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site.url}train")
    tap(page, "Owl")
    page.get_by_role("link", name="More games").click()
    tap(page, "Twin It!")
    tap(page, "Find the twin")
    expect(button(page, "Hint")).to_be_enabled()
    (wrong,) = wrong_answer(latest_round(site.app.trainer).asked.question)
    page.locator(f'[data-option="{wrong}"]').click()
    double_tap(page, button(page, "Next"), page.locator(".option:enabled").first)


def test_the_table_page_parts_one_group_breaks_no_name_and_undoes_twin_it(site, new_page, family, shot, monkeypatch):
    camera = OverheadCamera(site.app.engine).show_on(site.app.sources, monkeypatch)
    site.app.sources.state()[1]["status"] = "live"
    camera.read_cards(Frame(shot.image, 0))
    page = new_page(1280, 800)
    page.add_init_script(COUNT_COMMANDS)
    page.goto(site.url)
    expect(page.locator("#matches li")).to_have_count(2)
    with page.expect_response("**/referee/part"):
        button(page, "Not twins").click()
    camera.read_cards(Frame(shot.image, 1))
    expect(page.locator("#matches li")).to_have_count(1)
    quickly(page, "Not twins")
    assert page.evaluate("() => window.commands") == 1

    family.start(Setup("twin-it", "competitive", ("Charlotte", "Maximilian", "Alexandria", "Christopher", "Bo")))
    tap(page, "Start refereeing")
    family.play(Claim("Charlotte"))
    scores = page.get_by_role("list", name="Scores")
    for name, score in (("Undo", "Charlotte0"), ("Redo", "Charlotte1")):
        expect(scores).not_to_contain_text(score)
        tap(page, name)
        expect(scores).to_contain_text(score)
    assert page.evaluate(BROKEN_WORDS) == []
    page.goto(f"{site.url}play")
    expect_scores(page, 1, 0, 0, 0, 0)
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(BROKEN_WORDS) == []


def test_phones_can_do_all_that_the_play_page_can(site, new_page, family):
    family.start(setup("twin-it"))
    fox, owl = phones = new_page(360, 740), new_page(360, 740)
    for phone in phones:
        phone.goto(site.invitation("player"))
    tap(fox, "Pair! Owl")
    expect(owl.get_by_role("region", name="Owl")).to_contain_text("1 set")
    tap(owl, "Undo")
    expect(fox.get_by_role("region", name="Owl")).to_contain_text("0 sets")

    family.start(setup("twin-it", "cooperative"))
    expect(fox.get_by_role("button", name="Start the minute")).to_be_visible()
    tap(fox, FOX)
    expect(fox.get_by_role("button", name="Not me")).to_be_visible()
    tap(fox, "Start the minute")
    expect(owl.get_by_role("timer")).to_have_text("1:00")
    tap(fox, "One pair more for The team")
    tap(owl, "One treble more for The team")
    expect(fox.locator("#me")).to_contain_text("3 points")

    family.start(setup("smurf", cards=20))
    tap(fox, "Fox turned Smurf")
    expect(button(owl, "Fox turned Smurf")).to_have_attribute("aria-pressed", "true")
    tap(owl, "Owl turned Smurf")
    expect(fox.get_by_text("2 cards in the battle")).to_be_visible()
    tap(fox, "Correct the piles")
    tap(fox, "Play on")
    expect(owl.get_by_role("heading", name="The piles are counted.")).to_be_visible()
    assert (family.kinds, family.scores) == (["hand", "recount"], {FOX: 10, OWL: 10})

    held = [hold(phone, "/api/game/pick") for phone in phones]
    expect(fox.get_by_role("heading", name="The piles are counted.")).to_be_visible()
    tap(fox, "Fox turned Smurf")
    tap(owl, "Owl turned Smurfette")
    for phone, routes in zip(phones, held, strict=True):
        expect(phone.locator('[aria-pressed="true"].character')).not_to_have_count(0)
        routes[0].continue_()
    expect(fox.locator("#me")).to_contain_text("11 cards")
    assert family.kinds == ["hand", "recount", "hand"]


def test_a_page_that_lost_the_server_while_loading_its_games_comes_back(site, page):
    page.route("**/games/smurf/game.js", lambda route: route.abort(), times=1)
    page.goto(f"{site.url}play")
    expect(page.get_by_role("alert")).to_contain_text("tableref has stopped")
    expect(page.get_by_role("button", name="Start the game")).to_be_visible()


def test_memory_is_counted_played_and_corrected_by_taps(site, page, family):
    family.start(setup("memory", pairs=3))
    page.goto(f"{site.url}play")
    for name, said in (("One pair less on the table", "2 pairs left"), ("No pair", "Owl, turn two cards.")):
        tap(page, name)
        expect(page.get_by_text(said).first).to_be_visible()
    tap(page, "It is my turn")
    expect(page.get_by_text("Fox, turn two cards.").first).to_be_visible()
    tap(page, "A pair!")
    expect(page.get_by_text("1 pair left")).to_be_visible()
    tap(page, "A pair!")
    expect(page.get_by_text("Fox wins!").first).to_be_visible()
    assert family.scores == {FOX: 2, OWL: 0}
