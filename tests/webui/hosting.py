"""Runs the product within the tests' process, and visits it as its users would."""

import json
import re
import ssl
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPSConnection
from urllib.parse import urlsplit

from tabletop.app import App
from tests.running import running
from webui.auth.lan import Lan
from webui.server import serving

LISTEN = """window.said = [];
window.tones = 0;
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.tones++;
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [{ localService: false, lang: "en-US" }, { localService: true, lang: "en-GB" }];
speechSynthesis.cancel = () => { window.saying = null; };
speechSynthesis.speak = ({ text, voice }) => voice?.localService && window.said.push(window.saying = text);"""
# A tap that needs scrolling first counts twice.
COUNT_TAPS = """addEventListener("pointerdown", () => {
  sessionStorage.taps = Number(sessionStorage.taps ?? 0) + (scrollY > 0 ? 2 : 1);
}, { capture: true });"""


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def from_menu(page, name):
    """Open the header's menu, and tap a link or a button in it."""
    menu = page.locator("#menu")
    menu.locator("summary").click()
    menu.get_by_text(name, exact=True).click()


def taps(page):
    return int(page.evaluate("() => sessionStorage.taps"))


def pick_players(page, *names):
    """Tap these pictures in the form that starts a game."""
    for name in names:
        tap(page.locator("#people"), name)


def confirm_deletion(page, off_by=0):
    """Does the sum for grown-ups."""
    one, other = re.findall(r"\d+", page.get_by_text("For grown-ups: what is").inner_text())
    page.get_by_label("For grown-ups: what is").fill(str(int(one) * int(other) + off_by))
    page.keyboard.press("Enter")


@dataclass
class Hosted:
    """A running app, and the ways into it."""

    app: App
    lan: Lan
    url: str

    @property
    def lan_url(self):
        self.lan.switch(on=True)
        return self.lan.urls[0]

    @property
    def trust(self):
        """In its own certificate, and no other."""
        return ssl.create_default_context(cafile=self.app.folder / "certificates" / "127.0.0.1.pem")

    def showing(self, path):
        """Returns the dashboard's address."""
        self.app.sources.show_source(str(path))
        return self.url

    def invitation(self, role):
        return f"{self.lan_url}/join?code={self.app.pairings.invite(role)}"

    def connection(self):
        """Over the LAN."""
        return closing(HTTPSConnection(urlsplit(self.lan_url).netloc, context=self.trust, timeout=60))

    def statuses(self, routes, cookie):
        """Ask for each method and path, over one connection."""
        found = {}
        with self.connection() as connection:
            for method, path in routes:
                connection.request(method, path, headers={"Cookie": cookie})
                answer = connection.getresponse()
                answer.read()
                found[method, path] = answer.status
        return found

    def ask(self, method, path, cookie="", body=None, **headers):
        """Over the LAN. The answer has its `content` read."""
        with self.connection() as connection:
            content = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method, path, content, {"Cookie": cookie, **headers})
            answer = connection.getresponse()
            answer.content = answer.read()
        return answer

    def pair_browser(self, page, role):
        """Give a browser its cookie, and spare it the role's first page."""
        page.request.get(self.invitation(role), max_redirects=0)

    def pair(self, role):
        """Returns the cookie."""
        return self.ask("GET", f"/join?code={self.app.pairings.invite(role)}").headers["Set-Cookie"].split(";")[0]


@contextmanager
def hosting(app, port=0):
    lan = Lan(app.folder)
    app.sources.show_source(None)
    with running(app), serving(app, port, lan) as bound:
        yield Hosted(app, lan, f"http://127.0.0.1:{bound}/")
