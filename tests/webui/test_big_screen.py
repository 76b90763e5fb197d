"""The big screen's sizes, which its script measures since a TV's browser has no container units, and its words."""

from playwright.sync_api import expect

from referee.core.game import Setup
from tests.playing import setup

TALL_ENOUGH = """(least) => [...document.querySelectorAll("#scores strong")].every((score) => {
  const [own, box] = [score, score.parentElement].map((each) => each.getBoundingClientRect());
  return own.height >= least && own.bottom <= box.bottom && own.right <= box.right;
})"""


def test_the_scores_fill_their_boxes_with_and_without_a_picture(site, new_page, photo, family):
    def check_sizes(layout):
        for players, least_px in ((2, 150), (6, 70)):
            family.start(Setup("twin-it", "competitive", tuple("ABCDEF"[:players])))
            expect(page.locator(f"{layout} #scores li")).to_have_count(players)
            page.wait_for_function(TALL_ENOUGH, arg=least_px)

    page = new_page(1920, 1080)
    page.goto(f"{site.url}screen")
    check_sizes("main.single")
    site.showing(photo)
    expect(page.locator("main:not(.single) #picture")).to_be_visible()
    page.wait_for_function(TALL_ENOUGH, arg=70)  # with no new game to measure them for
    check_sizes("main:not(.single)")


def test_what_was_said_once_stays_written(site, page, family):
    family.start(setup("illusion"))
    family.play({"kind": "turn-arrow", "colour": "green"})
    family.play({"kind": "insert", "by": "Fox"})
    page.goto(f"{site.url}screen")
    expect(page.locator("#reminder")).to_have_text("This round: green")
    family.start(setup("rainbow-rummy"))
    family.play({"kind": "turn", "by": "Fox", "card": "blue 3 down"})
    family.play({"kind": "call", "by": "Fox", "guess": "lower number"})
    expect(page.locator("#reminder")).to_have_text("To beat: blue 3")
