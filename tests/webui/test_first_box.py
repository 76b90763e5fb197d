"""From an empty data folder and a stand-in for a bought box, through teaching, to the first ruling: how many taps?"""

from functools import partial
from itertools import count

import numpy as np
import pytest
from playwright.sync_api import expect

from samples.art.rainbow_rummy import deck as rainbow_rummy
from samples.art.smurf import deck as smurf
from samples.simulator.rainbow_rummy import boxes as rainbow_boxes
from samples.simulator.smurf import boxes as smurf_boxes
from samples.simulator.table.camera import View
from samples.simulator.table.spreads import spread
from samples.simulator.table.things import card
from tests.overhead import OverheadCamera
from tests.staging import eventually, photograph
from tests.webui.auditing import audit
from tests.webui.hosting import COUNT_TAPS, pick_players, tap, taps
from vision.core import quads
from vision.core.frame import Frame

BATCH = 20
BUTTONS = {"back": "The back", "brush": "★ Brush", "stripe": "Stripe card"}
BUTTONS |= {"across": "Across →", "down": "Down ↓", "both": "Both →↓"}


class BoxOwner:
    """Somebody at a laptop, who lays a box's cards under the camera and answers truly."""

    def __init__(self, page, camera, face):
        self.page = page
        self.camera = camera
        self.face = face
        self.times_s = count()

    def lay(self, cards, readings):
        """Film cards, each a label and a place in millimetres."""
        things = [card(self.face(label), 56).placed(at, 0) for label, at in cards]
        image = photograph(things, View(960, 540, 1.6)).image
        for _ in range(readings):
            self.camera.read_cards(Frame(image, next(self.times_s)))

    def teach(self, labels):
        """Lay the cards out in batches. One that is left out goes with the next."""
        rng = np.random.default_rng(1)
        left = rng.permutation(labels).tolist()
        for _ in range(len(labels) // BATCH + 3):
            if batch := left[:BATCH]:
                shot = spread(rng, list(map(self.face, batch)), 90, 0.2)
                self.camera.frame = Frame(shot.image, next(self.times_s))
                for label in self.name_batch(shot, batch):
                    left.remove(label)
        assert left == []

    def name_batch(self, shot, labels):
        """Return the labels of the cards that were taught."""
        lesson = self.answered("Look at these cards")
        outlines = (np.array(each["corners"]) for each in lesson["cards"])
        true = [labels[max(shot.cards, key=lambda c: quads.overlap(c.corners, each)).design] for each in outlines]

        def label_of(element):
            return true[int(element.locator("img").first.get_attribute("src").split("/")[-1].removesuffix(".jpg"))]

        view = self.page.locator(".teaching")
        while (step := view.get_attribute("data-step")) != "laying":
            tiles = view.locator(".card-tiles button").all()
            if step == "asking":
                self.name(label_of(view.locator(".portraits")))
            elif wrong := next((each for each in tiles if each.inner_text().lower() != label_of(each)), None):
                wrong.click()
            else:
                self.answered("Yes, all right")
        return [true[index] for group in lesson["groups"] for index in group["cards"]]

    def name(self, label):
        """Tap the words that are not pressed yet, until one of them completes a name."""
        panel = self.page.locator(".teaching .panel")
        pressed = panel.get_by_role("button", pressed=True).all_inner_texts()
        words = [BUTTONS.get(word, word.title()) for word in (label.split() if label.count(" ") == 2 else [label])]
        unpressed = [word for word in words if word not in pressed]
        *first, last = unpressed[:1] if len(pressed) == len(words) else unpressed
        for word in first:
            tap(panel, word)
        self.answered(last)

    def answered(self, name):
        """Tap a button of the panel, and return the server's answer once it shows."""
        panel = self.page.locator(".teaching .panel")
        with self.page.expect_response(lambda response: response.request.method == "POST") as answer:
            tap(panel, name)
        expect(panel).to_have_attribute("aria-busy", "false")
        return answer.value.json()


@pytest.fixture
def begin(site, new_page, monkeypatch):
    """Goes as far as Start, which finds that the game's cards are unknown."""

    def open_box(title, face):
        site.app.camera.update(set_up=True)
        eventually(lambda: site.app.sources.state()[1]["status"] == "problem")  # the runner has found no real camera
        owner = BoxOwner(new_page(1366, 768), OverheadCamera(site.app.engine), face)
        owner.camera.show_on(site.app.sources, monkeypatch)
        owner.lay([], 1)
        page = owner.page
        page.add_init_script(COUNT_TAPS)
        page.goto(site.url)
        page.get_by_role("link", name="Play A whole game").click()
        page.get_by_role("radio", name=title).click()
        pick_players(page, "Fox", "Owl")
        expect(page.locator("#camera-switch.filming")).to_be_visible()
        tap(page, "Start the game")
        expect(page.get_by_role("dialog", name="I don't know your cards yet")).to_be_visible()
        return owner

    return open_box


def test_rainbow_rummy_is_taught_whole_and_rules_on_a_turned_card(site, begin):
    owner = begin("Rainbow Rummy", partial(rainbow_boxes.face, edition=1001))
    page = owner.page
    before = taps(page)
    owner.teach([*rainbow_rummy.CARDS, "back"])
    assert taps(page) - before < 30
    assert {each.label for each in site.app.decks.pictures("rainbow-rummy")} == {*rainbow_rummy.CARDS, "back"}
    tap(page.get_by_role("dialog"), "Start the game")
    expect(page.locator("#scores li")).to_have_count(2)
    first, second = rainbow_rummy.CARDS[22], rainbow_rummy.CARDS[3]
    for turned in ([], [first], [first, second]):
        owner.lay([(label, (66 * (place - 3), 0)) for place, label in enumerate([*turned, *["back"] * 7][:7])], 3)
    expect(page.get_by_role("heading", name="Red 3: a higher number and a higher colour.")).to_be_visible()
    expect(page.get_by_text("To beat: red 3")).to_be_in_viewport()
    assert taps(page) <= 40


def test_smurf_is_taught_and_rules_on_a_hand(begin):
    owner = begin("Smurf card game", partial(smurf_boxes.face, edition=1001))
    page = owner.page
    owner.teach([*dict.fromkeys(smurf.CARDS), "smurf", "gargamel", "back"])
    audit(page)
    tap(page.get_by_role("dialog"), "Start the game")
    for name in ("Skip this", "Start refereeing"):
        tap(page, name)
    expect(page.locator("#prompt")).to_have_text("Fox and Owl, turn your top cards.")
    owner.lay([], 1)
    owner.lay([("smurf", (0, 70)), ("smurfette", (0, -70))], 3)
    expect(page.get_by_role("heading", name="Fox takes both cards.")).to_be_visible()
    assert taps(page) <= 15
