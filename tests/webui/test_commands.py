"""The one way in which pages send commands, in a real browser whose link to the server is held up or cut."""

import re

import pytest
from playwright.sync_api import expect

from tests.staging import eventually
from tests.webui.hosting import pick_players, tap

TIMEOUT_MS = 8000
RETRY_AFTER_MS = 300


class Link:
    """Holds each of a page's commands until the test lets it through or cuts it."""

    def __init__(self, page):
        self.page = page
        self.held = []
        page.route(
            "**/api/**", lambda route: self.held.append(route) if route.request.method != "GET" else route.fallback()
        )

    def command(self, number):
        """Wait for the command of this number, counted from 1, and return its route."""

        def arrived():
            self.page.wait_for_timeout(20)  # Playwright answers routes only while it is called
            return len(self.held) >= number

        eventually(arrived)
        return self.held[number - 1]

    def paths(self):
        """Return the path of every command so far. A last one of the test's own shows that none is still coming."""
        self.page.evaluate("() => { fetch('/api/last', { method: 'POST' }); }")
        paths = []
        while (path := self.command(len(paths) + 1).request.url.partition("/api/")[2]) != "last":
            paths.append(path)
        return paths


def request_id(route):
    return route.request.headers["x-request-id"]


def expect_scores(page, *scores):
    expect(page.locator("#playing .score strong")).to_have_text([str(score) for score in scores])


def stop_clock(page):
    """From now on, the page's time passes only when the test says so."""
    page.clock.pause_at(page.evaluate("() => Date.now()") / 1000 + 60)


@pytest.fixture
def link(site, page):
    """Of the Play page, in a game of Twin It!"""
    setup = {"game": "twin-it", "mode": "competitive", "players": ["Fox", "Owl"]}
    assert page.request.post(f"{site.url}api/game/start", data={"setup": setup}).ok
    page.clock.install()
    page.goto(f"{site.url}play")
    expect_scores(page, 0, 0)
    stop_clock(page)
    return Link(page)


def test_a_double_tap_is_sent_once_and_a_later_tap_has_an_id_of_its_own(page, link):
    tap(page, "Pair! Fox")
    page.evaluate("() => { window.nextGapMs = 80; }")
    tap(page, "Pair! Fox")
    first = link.command(1)
    expect(page.get_by_role("alert")).to_be_hidden()
    first.continue_()
    expect_scores(page, 1, 0)
    tap(page, "Pair! Fox")
    link.command(2).continue_()
    expect_scores(page, 2, 0)
    assert link.paths() == ["game/move", "game/move"]
    assert re.fullmatch("[0-9a-f]{32}", request_id(first))
    assert request_id(first) != request_id(link.command(2))


def test_a_command_that_is_lost_is_sent_again_under_the_same_id(page, link):
    tap(page, "Pair! Fox")
    first = link.command(1)
    with page.expect_event("requestfailed"):
        first.abort()
    eventually(lambda: page.clock.run_for(RETRY_AFTER_MS) or len(link.held) == 2)
    second = link.command(2)
    second.continue_()
    expect_scores(page, 1, 0)
    assert (request_id(second), second.request.post_data) == (request_id(first), first.request.post_data)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_stalled_command_says_so_at_the_next_tap_then_times_out_and_can_be_sent_afresh(page, link):
    tap(page, "Pair! Fox")
    link.command(1)
    page.clock.run_for(2000)
    tap(page, "Pair! Fox")
    expect(page.get_by_role("alert")).to_contain_text("That tap is still on its way.")
    eventually(lambda: page.clock.run_for(TIMEOUT_MS) or page.get_by_text("did not answer in time").is_visible())
    tap(page, "Pair! Fox")
    link.command(3).continue_()
    expect_scores(page, 1, 0)
    expect(page.get_by_role("alert")).to_be_hidden()
    first, retry, afresh = map(request_id, link.held)
    assert first == retry != afresh


def test_a_stalled_command_neither_blocks_another_nor_is_sent_again_after_it(page, link):
    tap(page, "Pair! Fox")
    tap(page, "Pair! Owl")
    link.command(2).continue_()
    expect_scores(page, 0, 1)
    eventually(lambda: page.clock.run_for(TIMEOUT_MS) or page.get_by_text("did not answer in time").is_visible())
    assert link.paths() == ["game/move", "game/move"]


def test_a_refusal_is_not_sent_again_and_outlasts_an_earlier_taps_success(page, link):
    tap(page, "Pair! Fox")
    tap(page, "Pair! Owl")
    link.command(2).fulfill(status=422, json={"error": "<b>Not now."})
    expect(page.get_by_role("alert")).to_have_text("<b>Not now.")
    with page.expect_event("requestfinished", lambda request: request.method == "POST"):
        link.command(1).continue_()
    expect_scores(page, 1, 0)
    page.clock.run_for(2 * RETRY_AFTER_MS)
    assert link.paths() == ["game/move", "game/move"]
    expect(page.get_by_role("alert")).to_have_text("<b>Not now.")


def test_an_upload_is_waited_for_longer(site, page):
    page.clock.install()
    page.goto(f"{site.url}history")
    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()
    stop_clock(page)
    link = Link(page)
    page.set_input_files("#game", {"name": "notes.jsonl", "mimeType": "text/plain", "buffer": b"milk"})
    upload = link.command(1)
    page.clock.run_for(4 * TIMEOUT_MS)
    upload.fulfill(json={"games": [{"id": "0" * 12, "new": True}], "refused": []})
    expect(page.get_by_text("The game was imported.")).to_be_visible()
    assert (link.paths(), len(request_id(upload))) == (["games"], 32)


def test_every_page_shows_a_lost_connection_in_the_same_way(site, page):
    buttons = {
        "": "Watch the demo",
        "play": "Start the game",
        "train": "Owl",
        "decks": "Teach Rainbow Rummy",
        "setup": "Look again",
        "phones": "Turn phones on",
        "screen": "Turn camera off",
    }
    for path, name in buttons.items():
        page.goto(site.url + path)
        if path == "play":
            pick_players(page, "Fox", "Owl")
        page.route("**/api/**", lambda route: route.fallback() if route.request.method == "GET" else route.abort())
        tap(page, name)
        expect(page.get_by_role("alert")).to_contain_text("tableref has stopped. Every move is saved.")
        page.unroute_all(behavior="wait")  # routes turn the browser's cache off
