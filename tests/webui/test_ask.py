"""Asking the referee, in a real browser."""

import cv2
import pytest
from playwright.sync_api import expect

from referee.observation.colours import Colour
from tests import rows
from tests.filming import Scramble
from tests.playing import setup
from tests.staging import photograph, rows_of, write_video
from tests.webui.auditing import audit
from tests.webui.hosting import LISTEN, tap

LOADED = "() => [...document.images].every((one) => one.naturalWidth || !one.checkVisibility())"


def ask(phone, site, path):
    """From a player's own page, in three taps."""
    phone.set_viewport_size({"width": 390, "height": 844})
    phone.goto(f"{site.lan_url}/remote")
    phone.locator("#menu > summary").click()
    phone.locator("#menu").get_by_role("link", name="Ask the referee").click()
    with phone.expect_file_chooser() as chooser:
        tap(phone, "Take or pick a photo or film")
    chooser.value.set_files(path)
    return phone.locator("#verdict")


@pytest.fixture
def phone(site, new_page, family):
    """A player's, during a game, where no picture may be stored. Nothing that it asks may leave a trace."""
    family.start(setup("smurf"))
    site.app.camera.update(store_pictures=False)
    page = new_page()
    page.add_init_script(LISTEN)
    site.pair_browser(page, "player")
    before = site.app.engine.snapshot.scoresheet, site.app.sources.active.request
    yield page
    assert (site.app.engine.snapshot.scoresheet, site.app.sources.active.request) == before
    assert [*site.app.folder.glob(".tableref-scratch/*"), *site.app.folder.glob("replays/*")] == []


def test_a_phone_asks_about_two_cards_and_about_a_row(site, phone, deck, tmp_path):
    cv2.imwrite(str(pair := tmp_path / "pair.jpg"), photograph(rows_of(deck, [9, 9])).image)
    row_photo = rows.photograph(rows.lay_row(rows.cards_with(Colour.RED, 5, 25, 12)))
    cv2.imwrite(str(row := tmp_path / "row.jpg"), row_photo)

    expect(ask(phone, site, pair)).to_have_text("They are the same!")
    assert phone.evaluate("said") == ["They are the same! Turned the same way, they match all over."]
    tap(phone, "Blink between them")
    expect(phone.locator(".lined-up:visible")).to_have_count(1)
    tap(phone, "Who was first?")
    expect(phone.locator("#verdict")).to_have_text("That needs a film")

    expect(ask(phone, site, row)).to_have_text("The row is out of order!")
    expect(phone.locator(".portions .marked b")).to_have_text(["2", "3"])
    audit(phone)
    tap(phone, "Show the evidence")
    phone.wait_for_function(LOADED)
    expect(phone.get_by_role("link", name="Save picture")).to_have_count(0)


def test_a_phone_asks_who_was_first_and_no_other_sees_it(site, phone, deck, tmp_path):
    frames = Scramble(deck).race(5).frames(1.6)
    film = write_video(tmp_path / "race.avi", [frame.image for frame in frames], 30).rename(tmp_path / "race.jpg")
    expect(ask(phone, site, film)).to_have_text("Left was first!")
    expect(phone.locator("#reason")).to_contain_text("That hand won by 1")
    phone.wait_for_function(LOADED)
    tap(phone, "Watch the replay")
    phone.get_by_role("slider").fill("3")
    tap(phone, "A frame on")
    expect(phone.locator("#replay output")).to_contain_text("Frame 5 of")
    job = f"/api/ask/{phone.url.rpartition('#')[2]}"
    statuses = "(paths) => Promise.all(paths.map(async (path) => (await fetch(path)).status))"
    assert phone.evaluate(statuses, [f"{job}/races/0/4.jpg", f"{job}/races/0/clip.webm"]) == [200, 403]

    other = site.pair("player")
    assert {site.ask("GET", job + part, other).status for part in ("", "/photo.jpg", "/races/0/4.jpg")} == {404}


def test_two_cards_of_the_table_are_compared_and_a_dropped_file_is_asked_about(site, page, photo):
    page.goto(site.showing(photo))
    for name in ("Card 1", "Card 2"):
        tap(page, name)
    expect(page.get_by_role("dialog", name="They are different!").get_by_role("img", name="Not twins")).to_be_visible()
    tap(page, "Show the evidence")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save picture").click()
    assert cv2.imread(str(saved.value.path())).shape[1] == 1280
    dropped = page.evaluate_handle(
        "() => { const held = new DataTransfer(); held.items.add(new File(['words'], '<b>notes.jpg')); return held; }"
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(page.locator("#problem")).to_contain_text("<b>notes.jpg is neither a photo nor a film. Take it again")
    audit(page)
