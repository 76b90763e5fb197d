"""Teaching, correcting, sharing and printing decks, and playing with them, in a real browser."""

import json
from functools import partial
from urllib.request import urlopen

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from samples.art.rainbow_rummy import deck as rainbow_rummy
from samples.art.smurf import deck as smurf
from samples.simulator.rainbow_rummy import boxes
from samples.simulator.smurf import boxes as smurf_boxes
from samples.simulator.table.spreads import spread
from tabletop.decks.file import read_deck
from tests.staging import eventually
from tests.webui.auditing import audit
from tests.webui.hosting import LISTEN, confirm_deletion, tap
from webui.app import create_app


@pytest.fixture
def laid(tmp_path):
    def lay(pictures):
        cv2.imwrite(str(tmp_path / "laid.png"), spread(np.random.default_rng(1), pictures, 100, 0.2).image)
        return tmp_path / "laid.png"

    return lay


def test_a_deck_is_taught_by_its_proposed_names_corrected_renamed_and_shared(site, page, laid, tmp_path):
    photo = laid([boxes.face(label, 2) for label in ("red 1 down", "blue 4 across", "brush", "brush")])
    page.goto(f"{site.showing(photo)}decks")
    tap(page, "Teach Rainbow Rummy")
    page.get_by_role("link", name="Done").click()
    expect(page.get_by_role("heading", name="Your own cards")).to_be_visible()
    expect(page.locator("#decks li")).to_have_count(0)
    tap(page, "Teach Rainbow Rummy")
    expect(page.get_by_role("img", name="What the camera sees")).to_be_visible()
    tap(page, "Look at these cards")
    tap(page, "★ Brush")
    expect(page.locator(".teaching li")).to_have_text(["Red 1 Down", "Blue 4 Across", "Brush"])
    audit(page)
    page.set_viewport_size({"width": 360, "height": 740})
    for name in ("Blue 4 Across", "3", "Yes, all right"):
        tap(page.locator(".teaching"), name)
    expect(page.locator("#cards li")).to_have_text(["Red 1 Down", "Blue 3 Across", "Brush", "Brush"])
    tap(page, "Blue 3 Across")
    expect(page.get_by_role("button", pressed=True)).to_have_text(["Blue", "3", "Across →"])
    tap(page, "4")
    tap(page, "Close")
    expect(page.get_by_text("You picked Blue 4 Across, but did not save it.")).to_be_visible()
    tap(page, "Save the name")
    expect(page.locator("#cards li").nth(1)).to_have_text("Blue 4 Across")
    page.get_by_text("is now called").wait_for()
    tap(page, "Undo")
    expect(page.locator("#cards li").nth(1)).to_have_text("Blue 3 Across")
    page.locator("#cards button").nth(2).click()
    tap(page, "Red")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Save the name")).to_be_disabled()
    tap(page, "Keep Brush")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_label("The deck's name").fill("<i>Gran's")
        page.keyboard.press("Tab")
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    download.value.save_as(tmp_path / "shared.deck")
    assert read_deck(tmp_path / "shared.deck").name == "<i>Gran's"
    page.locator("#cards button").first.click()
    tap(page, "Remove this picture")
    confirm_deletion(page)
    expect(page.get_by_text("The picture was deleted.")).to_be_visible()
    tap(page, "Undo")
    expect(page.get_by_role("heading", name="I know 3 cards")).to_be_visible()
    tap(page, "Remove this deck")
    confirm_deletion(page)
    expect(page.get_by_role("heading", name="Your own cards")).to_be_visible()
    page.set_input_files("#deck", {"name": "a.deck", "mimeType": "text/plain", "buffer": b"words"})
    expect(page.get_by_role("alert")).to_contain_text("a.deck: it is not a tableref deck")
    page.set_input_files("#deck", tmp_path / "shared.deck")
    expect(page.get_by_role("heading", name="I know 3 cards")).to_be_visible()


def test_the_print_button_gives_a_pdf(site, page):
    page.goto(f"{site.url}decks")
    with page.expect_download() as download:
        tap(page, "Print Smurf card game")
    assert (download.value.suggested_filename, download.value.path().read_bytes()[:4]) == (
        "tableref-smurf.pdf",
        b"%PDF",
    )


def start(page, url, game, mode, **options):
    setup = {"game": game, "mode": mode, "players": ["Fox", "Owl"], "options": options}
    assert page.request.post(f"{url}api/game/start", data={"setup": setup}).ok
    page.add_init_script(LISTEN)
    page.goto(url)


def test_an_unknown_card_is_asked_about_once_and_a_misread_one_is_put_right(site, page, laid, tmp_path):
    faces = [rainbow_rummy.face("green 2 down", 4), boxes.face("red 3 both", 2), *[rainbow_rummy.face("back", 4)] * 5]
    start(page, site.showing(laid(faces)), "rainbow-rummy", "double")
    tap(page, "Teach the whole box")
    expect(page.get_by_role("dialog", name="I don't know your cards yet")).to_be_visible()
    assert site.app.engine.snapshot.game is None
    tap(page, "Back to the game")
    expect(page.locator("#prompt")).to_have_text("Fox, higher or lower than green 2?")
    expect(page.get_by_role("heading", name="I don't know this card. Is it Red 3 Both?")).to_be_visible()
    for name in ("No", "1"):
        tap(page, name)
    expect(page.get_by_role("heading", name="Red 1: a lower number and a higher colour.")).to_be_visible()
    tap(page, "Card: Red 1 Both")
    for name in ("Red", "3", "Both →↓"):
        tap(page, name)
    expect(page.get_by_role("heading", name="Red 3: a higher number and a higher colour.")).to_be_visible()
    tap(page, "Wrong call")
    expect(page.get_by_role("region", name="Owl").get_by_role("img", name="has red")).to_have_count(2)
    expect(page.get_by_role("region", name="Owl").get_by_role("img", name="lacks green")).to_have_count(2)
    tap(page, "▲\u00a0Higher colour")
    expect(page.locator("#prompt")).to_have_text("Owl, turn the next card.")
    assert "Wrong call. Owl gets red 3." in page.evaluate("() => window.said")
    (path,) = tmp_path.glob("data/decks/*.deck")
    assert {picture.label for picture in read_deck(path).pictures} == {"red 3 both"}


def test_smurf_seats_its_players_and_speaks_only_for_battles(site, page, laid):
    url = site.showing(laid([smurf.face("back", 4)]))
    start(page, url, "smurf", "timed", cast=1)
    tap(page, "Start refereeing")
    expect(page.locator("#prompt")).to_have_text("Fox and Owl, turn your top cards.")
    for cards, event in ((["smurf", "smurfette"], "Fox takes both cards."), (["smurf", "smurf"], "Battle!")):
        page.request.post(
            f"{url}api/referee/move", data={"move": {"kind": "hand", "players": ["Fox", "Owl"], "cards": cards}}
        )
        expect(page.get_by_role("heading", name=event)).to_be_visible()
    expect(page.get_by_role("timer")).to_be_visible()
    assert page.evaluate("() => window.said") == [
        "Battle! Both turned Cat. The first to turn Cat again takes everything."
    ]


@pytest.mark.parametrize(("game", "event"), [("smurf", "take"), ("rainbow-rummy", "The card before it is")])
def test_the_demo_is_refereed(launch, game, event):
    def has_ruled():
        news = (json.load(urlopen(f"{url}api/state"))["referee"] or {}).get("game", {}).get("news")
        return news and event in f"{news['ruling']['event']} {news['ruling']['reason']}"

    url = launch("demo", game).url
    eventually(has_ruled, every_s=0.3)


def test_wrong_requests_are_refused_with_the_cause(app, laid):
    client = create_app(app).test_client()
    deck = f"/api/decks/{client.post('/api/decks', json={'game': 'smurf'}).json['id']}"
    photo = laid([partial(smurf_boxes.face, edition=3)("smurf")] * 2)
    lesson = client.post(f"{deck}/lessons", data={"photo": photo.open("rb")}).json["id"]
    refusals = {
        (422, "have cards to teach"): client.post("/api/decks", json={"game": "twin-it"}),
        (404, "no longer here"): client.post("/api/decks/nothing", json={"name": "A"}),
        (422, "1 to 80 letters"): client.post(deck, json={"name": ""}),
        (409, "no picture yet"): client.post(f"{deck}/lessons"),
        (404, "too old"): client.post(f"{deck}/pictures", json={"lesson": "x", "cards": [0], "label": "smurf"}),
        (422, "no such card"): client.post(f"{deck}/pictures", json={"lesson": lesson, "cards": [9], "label": "smurf"}),
        (422, 'no card "elf"'): client.post(f"{deck}/pictures", json={"lesson": lesson, "cards": [0], "label": "elf"}),
        (422, "not following"): client.post("/api/cards/0/name", json={"label": "smurf"}),
        (404, "a4 or letter"): client.get("/api/print/smurf.pdf?paper=a0"),
    }
    for (status, cause), answer in refusals.items():
        assert (answer.status_code, cause in answer.json["error"]) == (status, True), cause
