"""The trainer at a phone's size, in a real browser."""

import math
import re

import pytest
from playwright.sync_api import expect

from referee.core.seats import evenly_seated
from referee.drills.rating import Rating
from referee.games.registry import DRILLED, DRILLS, RULEBOOKS
from tests.playing import setup
from tests.training import latest_round, wrong_answer
from tests.webui.hosting import LISTEN, confirm_deletion, from_menu, tap

FITS = (
    "() => document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight"
)
ON_SCREEN = """() => [...document.querySelectorAll("#round :is(.option, .group, #hint)")].every((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
})"""
LOADED = "() => [...document.querySelectorAll('#round img')].every(each => each.naturalWidth)"
PAINTED = """() => [...document.querySelectorAll("#round :is(.jar, .bow)")]
  .every((each) => getComputedStyle(each).backgroundImage !== "none")"""
# A route would do, but Playwright would then stop every request of all the pages that follow.
FILMING = """const plainFetch = fetch;
window.fetch = async (path, options) =>
  path.startsWith("/api/privacy") ? Response.json({ off: false, filming: true }) : plainFetch(path, options);"""
LESSONS = {
    "twin-it": ".comparison.same",
    "illusion": ".bars canvas",
    "rainbow-rummy": ".heap.good",
    "smurf": "#lesson .circle",
}


@pytest.fixture
def phone(site, new_page, clock):
    """A child on a paired phone has picked the owl, and ticked no game, so that all are offered."""
    site.app.trainer.rng.seed(0)
    site.app.profiles.stopwatch = clock  # which stands still, so no clock runs out
    page = new_page(360, 740, reduced_motion="reduce", has_touch=True)
    page.add_init_script(LISTEN)
    site.pair_browser(page, "player")
    page.goto(f"{site.lan_url}/train")
    tap(page, "Owl")
    tap(page, "Next")
    expect(page.locator("#play-next")).to_be_focused()
    return page


def open_games(page, game):
    page.get_by_role("link", name="More games").click()
    tap(page, str(RULEBOOKS[game].title))


def start(page, name, place="On the screen"):
    game, drill = DRILLS[name]
    open_games(page, game)
    tap(page, place)
    tap(page, str(drill.title))


def question(site, page):
    expect(page.get_by_role("button", name="Hint")).to_be_enabled()
    return latest_round(site.app.trainer).asked.question


def hear(page, words):
    page.wait_for_function("words => window.said.some(each => each.includes(words))", arg=words)


def pick(page, options):
    for option in options:
        with page.expect_response("**/pick"):
            page.locator(f'[data-option="{option}"]').click()


def test_every_drill_asks_aloud_teaches_from_a_miss_and_takes_a_right_answer(site, phone):
    for game, drill in DRILLS.values():
        phone.evaluate("name => { location.hash += `/${name}/screen`; }", drill.name)
        asked = question(site, phone)
        phone.wait_for_function(LOADED)
        assert (str(asked.say) in phone.evaluate("() => window.said"), phone.evaluate(FITS)) == (True, True), drill.name
        pick(phone, wrong_answer(asked))
        expect(phone.locator(LESSONS[game]).first).to_be_visible()
        phone.wait_for_function(LOADED)
        tap(phone, "Next")
        pick(phone, question(site, phone).answer)
        phone.get_by_role("link", name="Back").click()
    expect(phone.get_by_role("img", name=f"{len(DRILLS)} stars")).to_be_visible()


def test_every_answer_of_the_fullest_questions_is_on_a_small_screen(site, phone, monkeypatch):
    monkeypatch.setattr("tabletop.trainer.progress.rating_of", lambda *_: Rating(1))
    for name in ("find-the-twin", "spot-the-steal", "battle"):
        start(phone, name)
        question(site, phone)
        phone.wait_for_function(LOADED)
        for width, height in ((667, 340), (320, 520)):
            phone.set_viewport_size({"width": width, "height": height})
            phone.wait_for_function(ON_SCREEN)
            assert phone.evaluate(FITS), (name, width)
        phone.get_by_role("link", name="Back").click()


def test_hints_lead_to_the_answer_and_a_round_ends_in_stars_that_a_parent_sees(site, phone, page, monkeypatch):
    monkeypatch.setattr("tabletop.trainer.rounds.QUESTIONS", 2)
    phone.locator("#play-next").click()
    pick(phone, question(site, phone).answer)
    for words in ("same colours", "took a wrong one away", "This is the one"):
        tap(phone, "Hint")
        expect(phone.locator("#bubble")).to_contain_text(re.compile(f"Find this card's twin.*{words}"))
    phone.locator(".option.shown").click()
    hear(phone, "Find the next one yourself")
    expect(phone.get_by_text("Well done! You got 1 star.")).to_be_visible()
    tap(phone, "What was said")
    expect(phone.get_by_role("dialog")).to_contain_text("Find the next one yourself")
    page.goto(f"{site.url}train/progress")
    expect(page.get_by_role("img", name=re.compile("Right answers: 100%"))).to_be_visible()
    expect(page.get_by_role("img", name=re.compile("Answers given away: 1 "))).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    tap(page, "Delete")
    confirm_deletion(page, off_by=1)
    expect(page.get_by_text("nothing was deleted")).to_be_visible()
    assert len(site.app.profiles.children()) == 1
    confirm_deletion(page)
    expect(page.get_by_text("Nobody has trained yet")).to_be_visible()
    page.reload()
    tap(page, "Undo")
    tap(page, "Delete")
    confirm_deletion(page)
    expect(page.get_by_text("Nobody has trained yet")).to_be_visible()
    page.set_input_files("#profile", download.value.path())
    expect(page.get_by_role("heading", name="Owl 1 star")).to_be_visible()


def press_on(page, selector):
    """Tab to a control, and press it. The focus must never have fallen out of the page's content."""
    expect(page.locator("main :focus")).to_be_visible()
    for _ in range(30):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}")


def test_play_next_leads_through_a_drill_of_each_game_by_keyboard_alone_to_a_present(site, new_page, monkeypatch):
    monkeypatch.setattr("tabletop.trainer.rounds.QUESTIONS", 2)
    site.app.trainer.rng.seed(0)
    site.app.trainer.owned.say(dict.fromkeys(RULEBOOKS, True))
    site.app.profiles.set_colour_blind(site.app.profiles.add("owl").id, colour_blind=True)
    page = new_page(reduced_motion="reduce", forced_colors="active")
    page.goto(f"{site.url}train")
    for game in DRILLED:
        press_on(page, "#play-next, .onward")
        expect(page.locator(".option:focus")).to_be_visible()
        missed = question(site, page)
        assert latest_round(site.app.trainer).game == game
        assert bool(page.locator(".option [src*=hatched]").count()) is (game == "illusion")
        assert page.evaluate(PAINTED), game
        press_on(page, f'[data-option="{wrong_answer(missed)[0]}"]')
        expect(page.locator("#next")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator(".option:focus")).to_be_visible()
        expect(page.get_by_role("img", name="Owl", exact=True)).to_be_in_viewport()
        expect(page.locator("#camera-switch")).to_be_hidden()
        press_on(page, f'[data-option="{question(site, page).answer[0]}"]')
        expect(page.locator(".onward")).to_be_focused()
    expect(page.locator("#words")).to_contain_text("A present for your garden! A frog!")
    expect(page.get_by_role("button", name="Your garden. A frog!", exact=True)).to_be_visible()


def test_only_the_familys_games_are_offered_the_camera_is_guarded_and_zoom_enlarges_the_cards(site, page):
    page.goto(f"{site.url}train")
    tap(page, "Owl")
    page.get_by_label("Illusion").check()
    tap(page, "Next")
    page.get_by_role("link", name="More games").click()
    expect(page.locator(".drill")).to_have_count(1 + len(RULEBOOKS["illusion"].drills))
    for answer, is_off in (("Keep it on", False), ("Turn it off", True)):
        tap(page, "Turn camera off")
        tap(page, answer)
        expect(page.locator("#camera-switch")).to_have_text("Turn camera on" if is_off else "Turn camera off")
        assert site.app.camera.current.off is is_off
    tap(page, "Guess the share")
    question(site, page)
    page.wait_for_function(LOADED)
    heights_px = []
    for zoom in (1, 2):
        page.set_viewport_size({"width": 1280 // zoom, "height": 720 // zoom})
        heights_px.append(zoom * page.locator("#given img").bounding_box()["height"])
    assert heights_px[1] > 1.5 * heights_px[0]


def test_a_table_drill_lights_the_real_cards_and_a_tap_on_one_answers_too(site, phone, photo):
    site.showing(photo)
    start(phone, "spot-the-steal", "With my cards")
    asked = question(site, phone)
    expect(phone.locator("#lit .given")).to_have_count(2 * len(asked.given))
    tap(phone, f"Card {[option.id for option in asked.options].index(asked.answer[0]) + 1}")
    expect(phone.get_by_role("img", name="1 star,")).to_be_visible()
    assert question(site, phone).cue == "steal"


def test_a_race_is_run_on_a_photo_that_is_chosen_here(site, page, photo, clock):
    site.app.profiles.stopwatch = clock
    page.add_init_script(LISTEN)
    site.app.trainer.owned.say({"twin-it": True})
    page.goto(f"{site.url}train#{site.app.profiles.add('owl').id}/games")
    with page.expect_file_chooser() as chooser:
        tap(page, "With a photo")
    chooser.value.set_files(photo)
    hear(page, "With a photo")
    tap(page, "Race the robot")
    for found in (False, True):
        asked = question(site, page)
        assert bool(page.locator("#lit .found").count()) is found
        for option in asked.answer:
            with page.expect_response("**/pick"):
                tap(page, f"Card {list(asked.option_by_id).index(option) + 1}")
        expect(page.get_by_role("img", name=f"You {1 + found}")).to_be_visible()
    hear(page, "Those were the last twins. You beat the robot!")
    said = " ".join(page.evaluate("() => window.said"))
    assert ("Tap them." in said, re.search("hand|slap|away", said)) == (True, None)


def test_a_refusal_is_spoken_to_its_end(site, phone, monkeypatch):
    monkeypatch.setattr("tabletop.engine.loan._LENT_S", math.inf)
    site.app.engine.run(lambda referee: referee.loan.lend("another round", "smurf", None))
    phone.evaluate("() => { speechSynthesis.cancel = () => window.said.push('CUT'); }")
    start(phone, "find-the-twin", "With my cards")
    hear(phone, "Somebody else is training")
    phone.wait_for_function("() => window.said.filter(each => each.includes('Pick a game')).length > 1")
    assert "CUT" not in " ".join(phone.evaluate("() => window.said")).partition("Somebody else")[2]


def learn(page, game):
    open_games(page, game)
    tap(page, "Learn to play")


def test_no_game_blocks_a_lesson_and_the_coach_watches_only_once_all_are_seated(site, phone, family):
    family.start(setup("smurf"))
    phone.add_init_script(FILMING)
    phone.goto(f"{site.lan_url}/remote")
    from_menu(phone, "Practise")
    learn(phone, "illusion")
    hear(phone, "Shall I put it away")
    tap(phone, "Put it away")
    tap(phone, "Start")
    phone.wait_for_url(re.compile(r":\d+/$"))
    hear(phone, "Lay the arrows")
    phone.locator("#home").get_by_text("Practise", exact=True).click()
    learn(phone, "twin-it")
    tap(phone, "Start")
    phone.wait_for_url(re.compile(r":\d+/$"))
    tap(phone, "Done")
    hear(phone, "I am not watching yet")
    family.sit(evenly_seated(["Owl", "Grown-up"]))
    hear(phone, "I am watching")


def test_a_guided_game_is_spoken_step_by_step_with_a_head_start(site, phone, family):
    learn(phone, "twin-it")
    phone.wait_for_url("**/play")
    phone.reload()
    hear(phone, "Let's learn to play")
    phone.get_by_text("Change the rules").click()
    phone.get_by_text("Give someone a head start").click()
    phone.get_by_label("Sets to win: Owl").select_option("2 sets to win")
    phone.get_by_label("Hints on their phone: Owl").select_option("Hints at once")
    tap(phone, "Start the game")
    steps = [("Share the cards", "Done"), ("Owl, flip", "Flip"), ("Now Grown-up", "Flip"), ("Take turns", "Pair! Owl")]
    for words, name in (*steps, ("one set", "Pair! Owl")):
        hear(phone, words)
        tap(phone, name)
    expect(phone.get_by_text("With a head start, 2 sets win.")).to_be_visible()
    expect(phone.locator("#coach")).to_be_hidden()
    assert family.scoresheet["options"]["hints"] == {"Owl": 0}
