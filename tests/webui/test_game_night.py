"""Players' phones, the table screen and the history, together in a real browser."""

import zipfile

import pytest
from playwright.sync_api import expect

from referee.core.game import Setup
from tests.playing import setup
from tests.staging import eventually
from tests.webui.hosting import LISTEN, confirm_deletion, tap


@pytest.fixture
def join(site, new_page):
    def as_player(name):
        phone = new_page(360, 740)
        phone.goto(site.invitation("player"))
        tap(phone, name)
        expect(phone.get_by_role("button", name="Not me")).to_be_visible()
        return phone

    return as_player


@pytest.fixture
def television(site, new_page):
    """Its owner types the code."""

    def switch_on(**options):
        screen = new_page(1920, 1080, **options)
        screen.add_init_script(LISTEN)
        screen.goto(site.lan_url)
        screen.get_by_label("The code").fill(site.app.pairings.invite("screen"))
        tap(screen, "Join")
        expect(screen.locator("#scores li").first).to_be_visible()
        screen.locator("#news").click()
        expect(screen.get_by_role("button", name="Mute", exact=True)).to_be_visible()
        return screen

    return switch_on


def move(site, phone, name):
    """Waits until the phone shows the game as it stands, and then until its tap has changed that."""
    phone.wait_for_function(
        "now => document.querySelector('main').dataset.revision === now",
        arg=site.app.engine.snapshot.scoresheet["revision"],
    )
    with phone.expect_response("**/api/game/move") as answer:
        tap(phone, name)
    assert answer.value.ok


def test_twin_it_is_played_on_phones_spoken_celebrated_and_kept(site, join, television, page, family):
    family.start(Setup("twin-it", "competitive", ("<b>[[Fox]]", "Owl")))
    fox, screen = join("<b>[[Fox]]"), television()
    move(site, fox, "Pair! <b>[[Fox]]")
    expect(screen.get_by_role("heading", name="<b>[[Fox]] wins a pair!")).to_be_visible()
    expect(screen.locator("#scores .lit")).to_have_text("<b>[[Fox]]Your turn1")
    screen.wait_for_function("() => window.said.length && window.tones")
    assert screen.evaluate("() => window.said")[0].split() == ["b", "Fox", "wins", "a", "pair!"]
    screen.wait_for_function("() => window.saying === null")  # the fake voice never begins, so its words go stale
    tap(screen, "Mute")
    tones = screen.evaluate("() => window.tones")
    for _ in range(4):
        move(site, fox, "Pair! <b>[[Fox]]")
    expect(screen.locator("#confetti")).to_be_attached()
    expect(screen.get_by_role("heading", name="<b>[[Fox]] wins!")).to_be_visible()
    assert screen.evaluate("() => [window.said.length, window.tones]") == [1, tones]

    page.goto(f"{site.url}history")
    expect(page.locator("#tonight li").first).to_contain_text("<b>[[Fox]]1 win")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export all").click()
    (name,) = zipfile.ZipFile(download.value.path()).namelist()
    assert "Fox" not in name
    page.get_by_role("button", name="Open").click()
    expect(page.get_by_role("dialog").get_by_text("wins a pair!")).to_have_count(5)
    tap(page, "Delete")
    confirm_deletion(page)
    expect(page.get_by_role("heading", name="No games yet")).to_be_visible()
    assert b"Owl" not in (site.app.folder / "journal.sqlite3").read_bytes()


def test_illusion_is_challenged_from_the_phone_whose_turn_it_is(site, join, family):
    family.start(setup("illusion"))
    fox, owl = join("Fox"), join("Owl")
    move(site, fox, "Red")
    expect(owl.get_by_role("button", name="Card added")).to_be_disabled()
    for phone, name in ((fox, "Card added"), (owl, "Challenge!"), (owl, "Yes, it goes down")):
        move(site, phone, name)
    expect(owl.locator("#me")).to_contain_text("1 arrow")


def test_rainbow_rummy_is_called_from_a_phone_and_only_one_gets_hints(site, join, page, family):
    family.start(setup("rainbow-rummy"))
    family.play({"kind": "turn", "by": "Fox", "card": "green 0 down"})
    helped, other = join("Fox"), join("Fox")
    page.goto(f"{site.url}phones")
    page.get_by_label("Private hints").first.select_option("Hints at once")
    expect(helped.get_by_text("After green 0, call higher number.")).to_be_visible()
    assert other.evaluate("async () => (await (await fetch('/api/remote')).json()).hint") is None
    expect(helped.locator(".calls button")).to_have_count(4)
    move(site, helped, "▲\u00a0Higher number")
    expect(other.get_by_text("Fox calls higher number.")).to_be_visible()


def test_a_phone_whose_sockets_are_refused_still_plays_smurf(site, new_page, family):
    family.start(setup("smurf"))
    phone = new_page(360, 740)
    phone.add_init_script("window.WebSocket = class extends WebSocket { constructor(url) { super(url + '/no'); } }")
    phone.goto(site.invitation("player"))
    for foxes, owls, winner in (("Smurf", "Smurfette", "Fox"), ("Smurfette", "Smurf", "Owl")):
        tap(phone, f"Fox turned {foxes}")
        move(site, phone, f"Owl turned {owls}")
        expect(phone.get_by_role("heading", name=f"{winner} takes")).to_be_visible()


def test_who_was_first_on_a_phone_shows_on_the_table_screen_and_in_history(site, join, television, page, race, family):
    family.start(setup("twin-it"))
    family.sit(race.seats)
    site.showing(race.path)
    owl, screen = join("Owl"), television()
    expect(screen.get_by_role("heading", name="Fox wins a pair!")).to_be_visible()
    tap(owl, "Who was first?")
    for device in (owl, screen):
        expect(device.get_by_role("dialog", name="Replay")).to_contain_text("Fox by")
    page.goto(f"{site.url}history")
    page.get_by_role("button", name="Open").click()
    page.wait_for_function("() => document.querySelector('.still')?.naturalWidth === 960")
    tap(page, "Replay")
    expect(page.get_by_role("dialog", name="Replay")).to_contain_text("Fox by")
    page.goto(f"{site.url}privacy")
    tap(page, "Delete all replays")
    confirm_deletion(page)
    expect(page.get_by_text("No replay is stored. At 500 MB")).to_be_visible()
    page.get_by_role("switch", name="Store no pictures").check()
    eventually(lambda: not site.app.camera.current.store_pictures)
