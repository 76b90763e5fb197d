"""The scorekeeper, by taps alone, in a real browser."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from referee.games.twin_it.moves import SetAside, Start
from tests.playing import setup
from tests.webui.hosting import LISTEN, from_menu, pick_players


@pytest.fixture
def play(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    site.app.camera.update(set_up=True)
    page.goto(f"{site.url}play")
    yield page
    page.wait_for_load_state()  # after a link, the text is there before its style sheet
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def tap(page, *names):
    """The last one makes a move. Waits until that is on the screen."""
    for name in names[:-1]:
        button(page, name).click()
    old = page.evaluate_handle("() => document.querySelector('#playing .board')")
    button(page, names[-1]).click()
    page.wait_for_function("old => document.querySelector('#playing .board') !== old", arg=old)


def start(page, game, mode=None, names=(), **counts):
    """Fox and Owl play, under those `names` if there are any."""
    page.get_by_role("radio", name=game).check()
    pick_players(page, "Fox", "Owl")
    for picture, name in zip(("Fox", "Owl"), names, strict=False):
        page.get_by_role("textbox", name=f"{picture}'s own name").fill(name)
    page.get_by_text("Change the rules").click()
    if mode:
        page.get_by_role("radio", name=mode).first.check()
    for label, count in counts.items():
        page.get_by_role("spinbutton", name=label).fill(str(count))
    tap(page, "Start the game")


def put_away(page):
    for name in ("Stop", "Put away"):
        button(page, name).click()


def expect_scores(page, *scores):
    expect(page.locator("#playing .score strong")).to_have_text([str(score) for score in scores])


def test_twin_it_to_the_end_and_a_rematch_with_forbidden_designs(play):
    start(play, "Twin It!", names=["<i>Fox", "__proto__"])
    for names in (["Flip"], ["Pair! __proto__"], ["Steal <i>Fox", "__proto__'s pair"]):
        tap(play, *names)
    expect(play.locator("#ruling")).to_contain_text("<i>Fox takes __proto__'s pair! The third card steals the pair.")
    expect(play.get_by_role("region", name="<i>Fox")).to_contain_text("Your turn")
    tap(play, "Undo")
    expect_scores(play, 0, 1)
    for name in ("Redo", "One card each", "Oops __proto__", *["Pair! <i>Fox"] * 4):
        tap(play, name)
    expect(play.get_by_text("<i>Fox wins!")).to_be_visible()
    tap(play, "Rematch", "With forbidden designs for <i>Fox")
    expect(play.get_by_role("region", name="<i>Fox")).to_contain_text("3 forbidden designs")
    put_away(play)
    expect(play.locator("#chosen")).to_contain_text("Everyone for themselves")
    expect(play.locator("#order bdi")).to_have_text(["__proto__", "<i>Fox"])


def test_teams_and_the_order_of_play_are_picked_by_taps(play):
    pick_players(play, "Fox", "Owl", "Cat", "Frog")
    play.get_by_text("Change the rules").click()
    play.get_by_role("radio", name="Teams").check()
    for name in ("Fox", "Owl"):
        play.get_by_role("group", name="first team").get_by_label(name).check()
    tap(play, "Move Frog earlier", "Start the game")
    tap(play, "Pair! Team Frog")
    tap(play, "Flip", "Owl")
    tap(play, "No cards left")
    expect(play.get_by_text("Team Frog wins!")).to_be_visible()


def test_the_minute_runs_out_rings_and_earns_a_rank(launch, page, scorekeeper, clock):
    page.add_init_script(LISTEN)
    page.goto(f"{launch().url}play")
    start(page, "Twin It!", "One minute, together")
    tap(page, "Start the minute")
    expect(page.get_by_role("timer")).to_contain_text("0:5")
    assert page.evaluate("() => window.tones") == 0
    scorekeeper.start(setup("twin-it", "cooperative", 1))  # a second program plays most of a minute
    scorekeeper.play(Start())
    clock.wait(55)
    scorekeeper.play(SetAside((None, None)))
    scorekeeper.undo()
    expect(page.locator("#ruling")).to_contain_text("Time is up!")
    assert page.evaluate("() => window.tones") == 2 * 3 * 4  # the start and stop of three strokes of four partials
    for name in (*["One treble more for Fox"] * 4, "One pair more for Fox", "One treble less for Fox", "All counted"):
        tap(page, name)
    expect(page.get_by_text("You are Experts!")).to_be_visible()


def test_illusion_to_the_end(play):
    start(play, "Illusion")
    for name in ("Red", "Card added", "Challenge!", "No, it is in order") * 3:
        tap(play, name)
    expect(play.get_by_text("Fox wins!")).to_be_visible()


def test_triple_rainbow_to_the_end_shows_the_best_arrangement(play):
    start(play, "Rainbow Rummy", "Triple Rainbow", cards=8)
    tap(play, "★ Brush")
    tap(play, "Violet", "1", "Across →")
    for colour in ("Indigo", "Blue", "Green", "Yellow", "Orange", "Red"):
        tap(play, "▲\u00a0Higher colour")
        tap(play, colour, "2", "Both →↓")
    expect(play.get_by_text("Fox wins!")).to_be_visible()
    expect(play.get_by_text("Across: 18 points")).to_be_visible()


def test_smurf_to_the_end(play):
    start(play, "Smurf", cards=6)
    for first, second in [("Smurf", "Smurf"), ("Gargamel", "Smurf"), ("Papa Smurf", "Smurfette")]:
        tap(play, f"Fox turned {first}")
        tap(play, f"Owl turned {second}")
    expect(play.get_by_text("Owl wins!")).to_be_visible()


def test_changing_an_old_move_says_what_it_dropped_and_a_ruling_links_to_its_rule(play):
    start(play, "Twin It!")
    tap(play, "Pair! Owl")
    tap(play, "Steal Fox", "Owl's pair")
    button(play, "Change: Owl wins a pair!").click()
    play.get_by_role("dialog").get_by_role("button", name="It never happened").click()
    expect(play.locator("#notes")).to_contain_text("Dropped: “Fox takes Owl's pair!”")
    expect_scores(play, 0, 0)
    tap(play, "One card each")
    play.get_by_role("link", name="Rule T10").click()
    expect(play.locator(":target")).to_contain_text("If two players hold one twin each, nobody wins.")


def test_two_screens_tapping_at_once_make_one_move(play, browser):
    start(play, "Twin It!")
    other, held = browser.new_page(), []
    other.goto(play.url)
    other.route("**/api/game/move", lambda route: held.append(route))
    button(other, "Pair! Fox").click()
    tap(play, "Pair! Fox")
    with other.expect_response("**/api/game/move") as answer:
        held[0].continue_()
    assert answer.value.json()["game"]["scores"]["Fox"] == 1
    expect_scores(other, 1, 0)
    other.close()


def test_pages_say_when_tableref_is_killed_and_carry_on_with_the_game_when_it_is_back(page, new_page, launch, photo):
    page.goto(f"{(first := launch()).url}play")
    start(page, "Twin It!")
    tap(page, "Pair! Owl")
    table = new_page()
    table.goto(first.url)
    expect(table.get_by_text("No camera was found")).to_be_visible()
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/replays")):
        first.kill()
    for each in (page, table):
        expect(each.get_by_text("tableref has stopped")).to_be_visible()
    launch("--source", photo, port=urlsplit(page.url).port)
    expect(table.locator("#overlay .card")).to_have_count(8)
    expect(page.get_by_text("tableref has stopped")).to_be_hidden()
    tap(page, "Pair! Owl")
    expect_scores(page, 0, 2)


def test_a_game_is_exported_imported_and_carried_on(play, tmp_path):
    start(play, "Twin It!")
    tap(play, "Pair! Owl")
    put_away(play)
    from_menu(play, "History")
    play.get_by_role("button", name="Open").click()
    with play.expect_download() as download:
        play.get_by_role("link", name="Export", exact=True).click()
    button(play, "Close").click()
    play.set_input_files("#game", download.value.path())
    expect(play.get_by_text("That game is here already.")).to_be_visible()
    play.set_input_files("#game", {"name": "notes.jsonl", "mimeType": "text/plain", "buffer": b"milk"})
    expect(play.get_by_role("alert")).to_contain_text("notes.jsonl: it is not a game")
    play.get_by_role("alert").click()
    expect(play.get_by_role("alert")).to_be_hidden()
    from_menu(play, "Play")
    tap(play, "Carry on")
    expect_scores(play, 0, 1)


def test_a_name_that_is_spelled_like_a_known_one_is_offered_as_that_player(site, page, family):
    site.app.profiles.add("cat", "Chloé")
    page.goto(f"{site.url}play")
    pick_players(page, "Fox", "Owl")
    page.get_by_role("textbox", name="Fox's own name").fill("chloe")
    tap(page, "I am Chloé", "Start the game")
    expect(page.get_by_role("region", name="Chloé").locator("img")).to_have_attribute("src", re.compile("/cat/"))
    assert [child.name for child, _ in site.app.profiles.children()] == [*family.scores] == ["Chloé", "Owl"]


def test_with_a_damaged_journal_the_table_still_works_and_the_page_says_why(launch, page, photo, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "journal.sqlite3").write_text("?")
    page.goto(launch("--source", photo).url)
    expect(page.get_by_role("heading", name="2 matches")).to_be_visible()
    from_menu(page, "Play")
    expect(page.locator("#trouble")).to_contain_text("is damaged")
