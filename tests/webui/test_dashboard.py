"""The running product, in a real browser."""

import cv2
from playwright.sync_api import expect

from referee.games.twin_it.moves import Claim
from tests.playing import setup
from tests.staging import camouflaged_table, eventually
from tests.webui.hosting import LISTEN, tap


def test_a_photo_shows_its_cards_outlined_and_its_matches_marked(site, page, photo):
    page.goto(site.showing(photo))
    expect(page.get_by_role("heading", name="2 matches")).to_be_visible()
    expect(page.locator("#overlay .card")).to_have_count(8)
    expect(page.locator("#overlay .link")).to_have_count(2)
    expect(page.locator("#matches strong")).to_have_text(["Pair", "Treble"])
    marks = page.locator("#overlay .badge").evaluate_all(
        "all => all.map(one => [getComputedStyle(one.firstChild).fill, one.lastChild.getAttribute('href')])"
    )
    assert len(marks) == 5
    assert len({colour for colour, _ in marks}) == len({symbol for _, symbol in marks}) == 2
    page.wait_for_function("() => [...document.querySelectorAll('#matches img')].every(one => one.naturalWidth)")
    page.get_by_role("button", name="Not twins", exact=True).first.click()
    expect(page.locator("#matches strong")).to_have_text(["Treble"])
    tap(page, "Undo “Not twins”")
    expect(page.get_by_role("heading", name="2 matches")).to_be_visible()


def test_a_cloth_that_hides_cards_is_named_until_it_has_gone(site, page, deck, photo, tmp_path):
    cv2.imwrite(str(cloth := tmp_path / "cloth.png"), camouflaged_table(deck).image)
    page.goto(site.showing(cloth))
    expect(page.get_by_text("Lay a plain cloth")).to_be_visible()
    site.showing(photo)
    expect(page.get_by_text("Lay a plain cloth")).to_be_hidden()


def test_with_no_camera_it_says_why_and_offers_the_demo(site, page):
    page.goto(site.url)
    expect(page.get_by_text("No camera was found")).to_be_visible()
    page.get_by_role("button", name="Watch the demo").click()
    expect(page.locator("#overlay .card").first).to_be_visible()
    first = page.evaluate("() => document.getElementById('picture').toDataURL()")
    page.wait_for_function("first => document.getElementById('picture').toDataURL() !== first", arg=first)
    page.close()  # drawing the film would take a core
    eventually(lambda: site.app.sources.state()[0].layout.groups)


def test_seven_tabs_of_one_browser_all_follow_the_table(site, browser, photo):
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        tabs = [context.new_page() for _ in range(7)]
        for tab in tabs:
            tab.goto(site.url)
        site.showing(photo)
        for tab in tabs:
            tab.bring_to_front()
            expect(tab.locator("#headline")).to_have_text("2 matches")


def test_a_browser_that_slept_for_ten_minutes_catches_up_in_silence(site, page, family):
    sockets = []
    family.start(setup("twin-it"))
    page.add_init_script(LISTEN)
    page.clock.install()
    page.route_web_socket("**/api/live/game", lambda socket: sockets.append(socket.connect_to_server()))
    page.goto(f"{site.url}play")
    tap(page, "Pair! Fox")
    page.wait_for_function("() => said.length === 1")
    sockets[-1].on_message(lambda _: None)  # a sleeper's socket dies without a word
    family.play(Claim("Owl"))
    family.play(Claim("Owl"))
    page.clock.fast_forward("10:00")
    expect(page.locator("main")).to_contain_text("Owl wins a pair")
    assert page.evaluate("said.length") == 1
    tap(page, "Pair! Fox")
    eventually(lambda: family.scores == {"Fox": 2, "Owl": 2})
