"""A game and a drill in each language, on a phone in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from referee.games.rainbow_rummy.cards import USUAL_COLOURS
from tests.training import latest_round, wrong_answer
from webui.languages.catalogues import CODES, TRANSLATED_CODES, load, own_name, read_catalogue

WIDTH_PX = 390
# Keeps every text that the page ever holds, and all that it says with the language of the voice.
RECORD = """window.said = [];
window.shown = new Set();
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => CODES.map((code) => ({ localService: true, lang: `${code}-XX` }));
speechSynthesis.speak = ({ text, voice }) => text && window.said.push([voice.lang, text]);
new MutationObserver(() => {
  for (const element of document.querySelectorAll("title, body *")) {
    for (const node of element.childNodes) if (node.nodeType === Node.TEXT_NODE) window.shown.add(node.data);
    for (const name of ["aria-label", "alt", "title", "placeholder"]) shown.add(element.getAttribute(name) ?? "");
  }
}).observe(document, { childList: true, subtree: true, characterData: true });""".replace("CODES", str(list(CODES)))
OVERFLOWING = """() => {
  const all = document.querySelectorAll("main :is(button, .button, h2, h3, p, label):not(#mute)"); // it hides its word
  const holders = [...all].filter((each) => {
    const words = document.createRange();
    words.selectNodeContents(each);
    const sticksOut = words.getBoundingClientRect().right > each.getBoundingClientRect().right + 1;
    return sticksOut && each.textContent && each.checkVisibility();
  });
  const isPageTooWide = document.documentElement.scrollWidth > innerWidth;
  return [...holders.map((each) => each.textContent), ...(isPageTooWide ? ["the page"] : [])];
}"""


def words_in(texts):
    return {word for text in texts for word in re.findall(r"[^\W\d_]{2,}", re.sub(r"\{.*?\}", " ", text).lower())}


class Phone:
    """A phone whose browser is set to a language. Its owner reads that language alone."""

    def __init__(self, page, code):
        self.page = page
        self.code = code
        self.translated = load(code).translations.gettext
        entries = [entry.string for entry in read_catalogue(code) if entry.id]
        forms = [form for entry in entries for form in ([entry] if isinstance(entry, str) else entry)]
        self.known_words = words_in([*forms, *map(own_name, CODES)])
        page.add_init_script(RECORD)

    def tap(self, english, role="button"):
        self.page.get_by_role(role, name=self.translated(english)).last.click()

    def check_fit(self):
        assert self.page.evaluate(OVERFLOWING) == []

    def check_language(self):
        """Check all that the page has shown and said, and return what it said."""
        shown, said = self.page.evaluate("() => [[...window.shown], window.said]")
        spoken = [text for _, text in said]
        assert self.page.get_attribute("html", "lang") == self.code
        assert {voice for voice, _ in said} == {f"{self.code}-XX"}
        assert [text for text in shown + spoken if words_in([text]) - self.known_words] == []
        return " ".join(spoken)


@pytest.fixture(params=TRANSLATED_CODES)
def phone(request, site, new_page):
    page = new_page(WIDTH_PX, 844, locale=request.param, reduced_motion="reduce")
    return Phone(page, request.param)


def test_a_whole_game_of_rainbow_and_a_drill_show_and_speak_no_english(site, phone, monkeypatch):
    page = phone.page
    page.goto(f"{site.url}play")
    for label, role in (("Rainbow Rummy", "radio"), ("Fox", "button"), ("Owl", "button")):
        phone.tap(label, role)
    page.get_by_text(phone.translated("Change the rules")).click()
    phone.tap("One card of every colour wins.", "radio")
    phone.check_fit()
    phone.tap("Start the game")
    for turned, colour in enumerate(USUAL_COLOURS):  # every call is right, so the row is a rainbow
        if turned:
            page.locator(".calls").get_by_text(phone.translated("Lower colour")).click()
        page.locator(f"#playing button.{colour}").click()
        phone.check_fit()
        page.get_by_role("button", name="3", exact=True).click()
        page.wait_for_function("count => window.said.length >= count", arg=2 * turned + 1)
    expect(page.get_by_role("button", name=phone.translated("Rematch"))).to_be_visible()
    phone.check_fit()
    spoken = phone.check_language()
    assert all(phone.translated(colour) in spoken for colour in USUAL_COLOURS)

    monkeypatch.setattr("tabletop.trainer.rounds.QUESTIONS", 2)
    site.app.trainer.rng.seed(0)
    child, _ = site.app.profiles.children()[0]
    page.goto(f"{site.url}train#{child.id}/higher-or-lower/screen")
    for answer in (wrong_answer, lambda question: question.answer):
        expect(page.locator("#hint")).to_be_enabled()
        for option in answer(latest_round(site.app.trainer).asked.question):
            page.locator(f'[data-option="{option}"]').click()
        phone.check_fit()
        if answer is wrong_answer:
            phone.tap("Next")
    expect(page.get_by_role("button", name=phone.translated("Again"))).to_be_visible()
    phone.check_fit()
    phone.check_language()


def test_the_language_is_changed_on_the_page_that_asks_for_a_code_and_in_the_menu(site, new_page):
    phone = new_page(WIDTH_PX, 844)
    phone.goto(site.lan_url)
    phone.get_by_role("link", name="Deutsch").click()
    phone.get_by_label("Der Code").fill(site.app.pairings.invite("screen"))
    phone.get_by_role("button", name="Mitmachen").click()
    expect(phone.locator("#news")).to_contain_text("Wählt im Menü")
    phone.locator("#menu summary").click()
    phone.get_by_role("link", name="Français").click()
    expect(phone.locator("#news")).to_contain_text("Choisissez Jouer")
