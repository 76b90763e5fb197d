"""The scorekeeper, by taps alone, in a real browser."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from referee.games.twin_it.moves import SetAside, Start
from tests.playing import setup
from tests.webui.hosting import LISTEN, from_menu


@pytest.fixture
def play(site, page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(site.url)
    page.get_by_role("link", name="Keep score by taps").click()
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


def start(page, game, mode=None, players=(), **counts):
    for choice in filter(None, (game, mode)):
        page.get_by_role("radio", name=choice).first.check()
    for number, name in enumerate(players, 1):
        page.get_by_role("textbox", name=f"Player {number}").fill(name)
    for label, count in counts.items():
        page.get_by_role("spinbutton", name=label).fill(str(count))
    tap(page, "Start the game")


def expect_scores(page, *scores):
    expect(page.locator("#playing .score strong")).to_have_text([str(score) for score in scores])


def test_twin_it_to_the_end_and_a_rematch_with_forbidden_designs(play):
    start(play, "Twin It!", players=["<i>Fox", "__proto__"])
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
    button(play, "Put away").click()
    expect(play.get_by_role("radio", name="Everyone for themselves")).to_be_checked()


def test_teams_are_picked_by_taps(play):
    play.get_by_role("radio", name="Teams").check()
    for number in (1, 2):
        play.get_by_role("group", name="first team").get_by_label(f"Player {number}").check()
    tap(play, "Start the game")
    tap(play, "Pair! Team Player 3")
    tap(play, "Flip", "Player 2")
    tap(play, "No cards left")
    expect(play.get_by_text("Team Player 3 wins!")).to_be_visible()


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
    expect(play.get_by_text("Player 1 wins!")).to_be_visible()


def test_triple_rainbow_to_the_end_shows_the_best_arrangement(play):
    start(play, "Rainbow Rummy", "Triple Rainbow", cards=8)
    tap(play, "★ Brush")
    tap(play, "Violet", "1", "Across →")
    for colour in ("Indigo", "Blue", "Green", "Yellow", "Orange", "Red"):
        tap(play, "▲\u00a0Higher colour")
        tap(play, colour, "2", "Both →↓")
    expect(play.get_by_text("Player 1 wins!")).to_be_visible()
    expect(play.get_by_text("Across: 18 points")).to_be_visible()


def test_smurf_to_the_end(play):
    start(play, "Smurf", cards=6)
    for first, second in [("Smurf", "Smurf"), ("Gargamel", "Smurf"), ("Papa Smurf", "Smurfette")]:
        tap(play, f"Player 1 turned {first}")
        tap(play, f"Player 2 turned {second}")
    expect(play.get_by_text("Player 2 wins!")).to_be_visible()


def test_changing_an_old_move_says_what_it_dropped(play):
    start(play, "Twin It!", players=["Fox", "Owl"])
    tap(play, "Pair! Owl")
    tap(play, "Steal Fox", "Owl's pair")
    button(play, "Change: Owl wins a pair!").click()
    play.get_by_role("dialog").get_by_role("button", name="It never happened").click()
    expect(play.locator("#notes")).to_contain_text("Dropped: “Fox takes Owl's pair!”")
    expect_scores(play, 0, 0)


def test_two_screens_tapping_at_once_make_one_move(play, browser):
    start(play, "Twin It!")
    other, held = browser.new_page(), []
    other.goto(play.url)
    other.route("**/api/game/move", lambda route: held.append(route))
    button(other, "Pair! Player 1").click()
    tap(play, "Pair! Player 1")
    with other.expect_response("**/api/game/move") as answer:
        held[0].continue_()
    assert answer.value.json()["game"]["scores"]["Player 1"] == 1
    expect_scores(other, 1, 0)
    other.close()


def test_the_game_is_back_after_kill_9(page, launch):
    page.goto(f"{(first := launch()).url}play")
    start(page, "Twin It!")
    tap(page, "Pair! Player 2")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/replays")):
        first.kill()
    expect(page.get_by_text("tableref has stopped")).to_be_visible()
    launch(port=urlsplit(page.url).port)
    expect(page.get_by_text("tableref has stopped")).to_be_hidden()
    tap(page, "Pair! Player 2")
    expect_scores(page, 0, 2)


def test_a_game_is_exported_imported_and_carried_on(play, tmp_path):
    start(play, "Twin It!")
    tap(play, "Pair! Player 2")
    with play.expect_download() as download:
        play.get_by_role("link", name="Export").click()
    button(play, "Put away").click()
    play.get_by_role("link", name="All past games").click()
    expect(play.get_by_role("heading", name="Your games")).to_be_visible()
    play.set_input_files("#game", download.value.path())
    expect(play.get_by_text("That game is here already.")).to_be_visible()
    play.set_input_files("#game", {"name": "notes.jsonl", "mimeType": "text/plain", "buffer": b"milk"})
    expect(play.get_by_role("alert")).to_contain_text("notes.jsonl: it is not a game")
    play.get_by_role("alert").click()
    expect(play.get_by_role("alert")).to_be_hidden()
    from_menu(play, "Play")
    tap(play, "Carry on")
    expect_scores(play, 0, 1)


def test_a_ruling_links_to_its_rule(play):
    start(play, "Twin It!")
    tap(play, "One card each")
    play.get_by_role("link", name="Rule T10").click()
    expect(play.locator(":target")).to_contain_text("If two players hold one twin each, nobody wins.")


def test_with_a_damaged_journal_the_table_still_works_and_the_page_says_why(launch, page, photo, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "journal.sqlite3").write_text("?")
    page.goto(launch("--source", photo).url)
    expect(page.get_by_role("heading", name="2 matches")).to_be_visible()
    from_menu(page, "Play")
    expect(page.locator("#trouble")).to_contain_text("is damaged")
