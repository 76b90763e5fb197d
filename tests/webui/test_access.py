"""Every page, light on a phone and dark on a laptop: axe-core, 48 px targets, and nothing wider than the screen."""

import pytest
from playwright.sync_api import expect

from referee.core.game import Stop
from tests.playing import setup
from tests.webui.auditing import audit
from tests.webui.hosting import pick_players, tap


@pytest.fixture
def visit(site, page):
    def open_and_audit(url, sign):
        page.goto(url if "://" in url else site.url + url)
        expect(page.locator(sign).first).to_be_visible()
        audit(page)

    return open_and_audit


def test_the_hosts_pages(site, page, visit, photo):
    visit("", "#doors")
    page.locator("#menu summary").click()
    audit(page)
    visit("nowhere", ".notice")
    site.showing(photo)
    for path, sign in (("", "#matches li"), ("decks", "#overview"), ("rules/", ".clause")):
        visit(path, sign)
    visit("play", "#people")
    pick_players(page, "Fox", "Owl")
    page.get_by_text("Change the rules").click()
    audit(page)
    visit("setup#place", "#checks li")
    visit("privacy", "#storage:not(:empty)")
    site.pair("player")
    visit("phones", ".qr")


def test_the_trainer(site, visit):
    child = site.app.profiles.add("owl").id
    started = site.app.trainer.start(child, "find-the-twin", "screen")
    site.app.trainer.run(started.id, lambda current: current.pick(current.asked.question.answer[0]))
    visit("train", ".boxes")
    site.app.trainer.owned.say({"twin-it": True, "rainbow-rummy": True})
    for path, sign in (
        ("train#who", ".child"),
        (f"train#{child}", ".garden"),
        (f"train#{child}/games", "#games"),
        (f"train#{child}/best-call/screen", ".option"),
    ):
        visit(path, sign)
    visit("train/progress", ".charts")


def test_a_game_on_every_screen(site, page, visit, family):
    family.start(setup("rainbow-rummy", players=4))
    family.play({"kind": "turn", "by": "Fox", "card": "green 0 down"})
    for path, sign in (("play", ".calls"), ("screen", "#scores li"), (site.lan_url, "form")):
        visit(path, sign)
    family.play(Stop())
    visit("history", "#tonight li")
    family.undo()
    page.goto(site.invitation("player"))
    tap(page, "Fox")
    visit(page.url, ".mine")
    page.goto("about:blank")  # or the player's page, whose pairing ends, reloads itself meanwhile
    visit(site.invitation("camera"), "#status")
