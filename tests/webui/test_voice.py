"""Speech, against a fake of WebKit's `SpeechSynthesis::speak` on iOS."""

from playwright.sync_api import expect

from referee.games.twin_it.moves import Claim
from tests.playing import setup

IOS = """window.said = [];
window.voices = [{ localService: true, lang: "en-GB" }];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => window.voices;
speechSynthesis.speak = ({ text }) => {
  window.allowed ||= window.event?.type === "click";
  if (window.allowed && text) window.said.push(text);
};"""


def test_after_any_tap_ios_speaks_rulings_that_come_later(site, page, family):
    family.start(setup("twin-it"))
    page.add_init_script(IOS)
    page.goto(f"{site.url}screen")
    page.locator("#scores").get_by_text("Owl").click()
    family.play(Claim("Fox"))
    page.wait_for_function("() => window.said.length")
    assert page.evaluate("() => window.said") == ["Fox wins a pair!"]


def test_a_page_without_a_voice_says_so_until_one_arrives(site, page):
    page.add_init_script(f"{IOS} window.voices.splice(0, 1, {{ localService: false, lang: 'en-US' }});")
    page.goto(f"{site.url}screen")
    expect(page.get_by_text("no English voice")).to_be_visible()
    page.evaluate("""() => {
      window.voices.push({ localService: true, lang: "en-GB" });
      speechSynthesis.dispatchEvent(new Event("voiceschanged"));
    }""")
    expect(page.get_by_text("no English voice")).to_be_hidden()
