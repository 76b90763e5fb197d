"""Illusion by camera: its routes, and the running product in a real browser."""

from itertools import count

import cv2
import pytest
from playwright.sync_api import expect

from referee.observation.colours import Colour
from tabletop.storage.table_settings import TableSettingsFile
from tests.overhead import OverheadCamera
from tests.playing import setup
from tests.rows import cards_with, lay_row, photograph
from tests.webui.auditing import audit
from tests.webui.hosting import tap
from vision.core.frame import Frame
from webui.app import create_app

FALLING = cards_with(Colour.RED, 5, 25, 14, 33)


@pytest.fixture
def table(app, family, monkeypatch):
    """Posts to a route, lets the camera read again, and returns the answer's status."""
    family.start(setup("illusion"))
    camera = OverheadCamera(app.engine).show_on(app.sources, monkeypatch)
    image = photograph(lay_row(FALLING))
    times_s = count()

    def post(action, **body):
        status = action and post.client.post(f"/api/row/{action}", json=body).status_code
        for _ in range(4):
            camera.read_cards(Frame(image, next(times_s)))
        post.state = post.client.get("/api/state").json
        post.panel = post.state["referee"]["panel"]
        return status

    post.client = create_app(app).test_client()
    post(None)
    return post


def test_no_figure_or_picture_is_given_out_before_the_challenge(table):
    assert (len(table.panel["row"]), "percent" in str(table.state)) == (4, False)
    assert table.client.get("/api/row/masked/0.jpg").status_code == table("printed", percents=[1] * 4) == 422
    table("challenge")
    assert table.client.get("/api/row/masked/0.jpg").mimetype == "image/jpeg"
    assert table.client.get("/api/row/masked/4.jpg").status_code == 404


def test_a_colour_blind_view_pictures_the_fronts_until_the_challenge(table):
    first, arrow = table.panel["fronts"][0]["id"], table.panel["arrow"]
    hatched, alone = (table.client.get(f"/api/row/{kind}/{first}.jpg") for kind in ("hatched", "alone"))
    assert (hatched.mimetype, alone.mimetype, hatched.data != alone.data) == ("image/jpeg", "image/jpeg", True)
    assert table.client.get(f"/api/row/alone/{arrow}.jpg").status_code == 404
    table("challenge")
    assert (table.panel["fronts"], table.client.get(f"/api/row/alone/{first}.jpg").status_code) == ([], 404)


def test_i9_printed_figures_outrank_the_camera_and_are_kept_once(table, tmp_path):
    table("challenge")
    assert table.state["game"]["scores"] == {"Fox": 0, "Owl": 1}
    for percents, scores in (([5, 15, None, 33], [0, 1]), ([5, 14, 14, 33], [1, 0]), ([5, 25, 14, 33], [0, 1])):
        assert (table("printed", percents=percents), list(table.state["game"]["scores"].values())) == (204, scores)
    assert [check.printed for check in TableSettingsFile(tmp_path / "data").current.checks] == [5, 25, 14, 33]
    assert (table("forget"), table.panel["checks"]) == (204, 0)


def test_i9_the_figures_of_the_doubted_cards_alone_settle_it_and_each_is_kept(table):
    table("challenge")
    for place, figure, scores in ((0, 5, [0, 1]), (1, 15, [0, 1]), (2, 15, [1, 0]), (2, 13, [0, 1])):
        table("printed", percents=[figure if each == place else None for each in range(4)], place=place)
        assert list(table.state["game"]["scores"].values()) == scores
    assert [card["printed"] for card in table.panel["reveal"]["cards"]] == [5, 15, 13, None]


def test_the_colour_and_the_members_are_set_by_hand(table):
    last = table.panel["row"][-1]
    table("card", id=last, role="stranger")
    table("colour", colour="blue")
    assert (table.state["game"]["table"]["row"], table.state["game"]["table"]["arrow"]) == (3, "blue")
    table("card", id=last, role="member")
    table("challenge")
    figures = [card["percent"] for card in table.panel["reveal"]["cards"]]
    assert figures == pytest.approx([card.percents[Colour.BLUE] for card in FALLING], abs=1)


def test_bad_requests_are_refused_and_change_nothing(table):
    before = table.state["game"]
    for action, body, status in (
        ("card", {"id": 999, "role": "member"}, 422),
        ("card", {"id": 0, "role": "king"}, 400),
        ("colour", {"colour": "pink"}, 400),
        ("verdict", {"in_order": True}, 422),
        ("printed", {"percents": [101]}, 400),
    ):
        assert (table(action, **body), table.state["game"]) == (status, before), (action, body)


def open_row(site, page, family, cards, folder):
    family.start(setup("illusion"))
    cv2.imwrite(str(folder / "row.png"), photograph(lay_row(cards)))
    page.goto(site.showing(folder / "row.png"))
    expect(page.locator("#row .member")).to_have_count(len(cards))


def test_a_challenge_is_revealed_and_typed_figures_show_how_far_off_it_was(site, page, family, tmp_path):
    open_row(site, page, family, FALLING, tmp_path)
    page.get_by_role("button", name="Challenge! by Owl").click()
    reveal = page.get_by_role("dialog", name="The challenge")
    expect(reveal.get_by_role("heading", name="Owl takes the red arrow!")).to_be_visible()
    expect(reveal.locator(".drop b")).to_have_text(["2", "3"])
    expect(reveal.get_by_role("button", name="Give the arrow")).to_be_hidden()
    tap(reveal, "Check the backs")
    reveal.get_by_label("The printed red of card 1").fill(str(FALLING[0].printed(Colour.RED)))
    page.keyboard.press("Enter")
    expect(reveal.get_by_text("off by 0.")).to_be_visible()
    audit(page)
    tap(reveal, "Give the arrow to Fox instead")
    expect(reveal.get_by_role("heading", name="Fox takes the red arrow!")).to_be_visible()


def test_each_player_chooses_a_colour_blind_view_on_their_phone(site, page, family, tmp_path):
    open_row(site, page, family, FALLING, tmp_path)
    page.goto(site.invitation("player"))
    tap(page, "Owl")
    expect(page.get_by_text("This round: red").first).to_be_visible()
    expect(page.get_by_role("button", name="Not me")).to_be_visible()
    with page.expect_response("**/api/row/hatched/*") as picture:
        page.get_by_label("Colour-blind view").select_option("Patterns")
    assert picture.value.ok
    expect(page.locator(".fronts li")).to_have_text(["Card 1", "Card 2", "Card 3", "Card 4", "Not in the row"])
    audit(page)
    tap(page, "Not me")
    expect(page.locator(".fronts")).to_be_hidden()
    tap(page, "Owl")
    expect(page.locator(".fronts")).to_be_visible()


def test_figures_from_two_screens_settle_a_close_challenge_and_half_a_figure_is_not_kept(site, page, family, tmp_path):
    open_row(site, page, family, cards_with(Colour.RED, 5, 9.5, 9.5), tmp_path)
    page.get_by_role("button", name="Challenge! by Fox").click()
    first, second, third = (page.get_by_label(f"The printed red of card {number}") for number in (1, 2, 3))
    tap(page, "Check the backs")
    third.press_sequentially("1")
    page.request.post(f"{site.url}api/row/printed", data={"percents": [None, 14, None], "place": 1})
    expect(second).to_have_value("14")
    page.keyboard.type("3\n")
    expect(page.get_by_text("Card 3 has less red than card 2.").first).to_be_visible()
    first.press_sequentially("4")
    page.request.post(f"{site.url}api/row/colour", data={"colour": "blue"})
    expect(page.locator("#row.blue")).to_be_attached()
    expect(first).to_be_focused()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Last challenge").click()
    expect(first).to_have_value("")
    cards = page.request.get(f"{site.url}api/state").json()["referee"]["panel"]["reveal"]["cards"]
    assert [card["printed"] for card in cards] == [None, 14, 13]


def test_a_card_is_tapped_out_of_the_row_and_a_close_challenge_is_settled_by_one_tap(site, page, family, tmp_path):
    open_row(site, page, family, cards_with(Colour.RED, 5, 9.5, 9.5, 2), tmp_path)
    page.get_by_role("button", name="Fix the row").click()
    page.get_by_role("button", name="Card 4 of the row").click()
    expect(page.locator("#row .member")).to_have_count(3)
    page.get_by_role("button", name="Challenge! by Fox").click()
    reveal = page.get_by_role("dialog", name="The challenge")
    expect(reveal.get_by_text("Turn over cards 2 and 3.")).to_be_visible()
    reveal.get_by_role("button", name="No, it is in order").click()
    expect(reveal.get_by_role("heading", name="Owl takes the red arrow!")).to_be_visible()
