"""Tables without pixels on which people play at random, and a running app that is shown them."""

from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import numpy as np

from referee.core.seats import Seat
from referee.games.smurf.cards import Character
from referee.observation.colours import Colour
from referee.observation.layout import Card, Layout
from referee.observation.observation import Observation
from referee.observation.table import TableState
from tabletop.app import App
from tabletop.capture.source_manager import SourceManager
from tabletop.wording import to_builtins
from tests import rows, slaps
from vision.core.frame import Frame
from webui.app import create_app

_PIXELS = np.zeros((16, 16, 3), np.uint8)
_LOOKS_S = 0.5, 1.3, 1.3, 1.5, 3.0  # between the tables of one look, which outlasts every observer's wait


class TwinItTable:
    """Cards are flipped, and a twin is slapped by one player, or by two at once. Against the clock it is set aside."""

    seats = (*slaps.SEATS, Seat("Bear", 9, pile=(0.03, 0.4), area=(0, 0.55, 0.05, 0.78)))

    def __init__(self, rng):
        self.rng = rng
        self.faces = {slaps.FOX_PILE: "fox's top"}
        self._designs = count()
        self.run = ""

    def reconnect(self, restarted):
        if restarted:  # the names of the designs are lost
            self.run = f"{self.rng.random():.6f}"

    def flip(self, design=None):
        free = [(x, y) for x in range(100, 1000, 200) for y in (300, 500, 700) if (x, y) not in self.faces]
        self.faces[place := self.rng.choice(free)] = design or str(next(self._designs))
        return place

    def slap(self, home, late_frames, place=None, rival="Owl"):
        place = place or self.rng.choice([each for each in self.faces if each != slaps.FOX_PILE])
        pair = place, self.flip(self.faces[place])
        home.look()
        lates = ("Fox", 0), (rival, late_frames)
        hands = [slaps.hand(name, at, late, start_s=home.time_s) for name, late in lates for at in pair]
        home.show_slap(slaps.slap(self._named, *hands))
        for at in pair:
            del self.faces[at]

    def play(self, home):
        if "phase" in home.game["table"]:
            self._set_aside(home)
        elif len(self.faces) < 2 or (len(self.faces) < 9 and self.rng.random() < 0.5):
            self.flip()
        else:
            self.slap(home, self.rng.choice((5, 5, 0, -5)), rival=self.rng.choice(home.game["players"][1:]))

    def _set_aside(self, home):
        """Start the minute, and lay a pair in somebody's area or take it out again."""
        if home.game["table"]["phase"] == "ready":
            home.post("game/move", move={"kind": "start"})
        x = self.rng.choice((300, 650))
        pair = [(x, y) for _, y in self.rng.choice((slaps.FOX_SET, slaps.OWL_SET))[:2]]
        if pair[0] in self.faces:
            self.faces = {at: design for at, design in self.faces.items() if at not in pair}
        else:
            self.faces |= dict.fromkeys(pair, str(next(self._designs)))

    def seen(self, time_s):
        return slaps.table_of(self._named, time_s)

    @property
    def _named(self):
        return {place: design + self.run for place, design in self.faces.items()}


class IllusionTable:
    """A row grows, is perhaps turned over, and is cleared away."""

    seats = ()

    def __init__(self, rng):
        self.rng = rng
        self.row = []
        self.colour = Colour.RED
        self._reds = iter(rng.sample(range(50, 800), 750))

    def reconnect(self, restarted):
        pass

    def play(self, home):
        if rows.BACK in self.row:
            self.row = []
            self.colour = self.rng.choice(list(Colour))
        elif len(self.row) > self.rng.randint(1, 4):
            self.row = [rows.BACK] * len(self.row)
        else:
            self.row.insert(self.rng.randint(0, len(self.row)), rows.face(next(self._reds) / 10))

    def seen(self, time_s):
        return rows.table_of(rows.row_of(*self.row, colour=self.colour) if self.row else {}, time_s)


class _NamedTable:
    """Cards by their places. Each gets a new id when it is laid, and from each new source, which reads it afresh."""

    def __init__(self, rng):
        self.rng = rng
        self.cards = {}
        self._arms = {}
        self._ids = count()
        self._readings = {}

    def reconnect(self, restarted):
        self._ids = count()
        self._arms = {}
        self.cards = {
            at: replace(card, id=next(self._ids), label=self._readings[at]) for at, card in self.cards.items()
        }

    def lay(self, at, label, arm=None):
        x, y = at
        corners = ((x - 42, y - 65), (x + 42, y - 65), (x + 42, y + 65), (x - 42, y + 65))
        self.cards[at] = card = Card(next(self._ids), corners, label)
        self._readings[at] = label
        if arm:
            self._arms[card.id] = arm
        return card.id

    def rename(self, card_id, label):
        self.cards = {at: replace(card, label=label) if card.id == card_id else card for at, card in self.cards.items()}

    def seen(self, time_s):
        return TableState(time_s, Layout(1280, 720, tuple(self.cards.values())), laid_from=dict(self._arms))


class SmurfTable(_NamedTable):
    """Two cards land, now and then where it is not plain whose they are."""

    seats = Seat("Fox", 6), Seat("Owl", 12), Seat("Bear", 3)
    places = (640, 450), (640, 270), (800, 360)

    def any_label(self):
        return str(self.rng.choice(list(Character)))

    def turn(self, near, far):
        return self.lay((640, 450), near, 6), self.lay((640, 270), far, 12)

    def play(self, home):
        self.cards.clear()
        if (chance := self.rng.random()) < 0.7:
            for seat, at in zip(self.seats, self.places, strict=True):
                if seat.name in home.game["turn"]:
                    self.lay(at, self.any_label(), seat.clock)
        elif chance < 0.85:
            for at in (540, 360), (740, 360):
                self.lay(at, self.any_label())


class RainbowTable(_NamedTable):
    """A row is turned card by card. A wrong call's card goes to the side, and a whole row is dealt again."""

    seats = ()
    places = tuple((340 + 95 * place, 360) for place in range(7))

    def __init__(self, rng):
        super().__init__(rng)
        colours = "red", "orange", "yellow", "green", "blue", "indigo"
        deck = [f"{colour} {n} {way}" for colour in colours for n in range(5) for way in ("across", "down", "both")]
        self._deck = rng.sample(deck, len(deck))
        self._deal()

    def any_label(self):
        self._deck.insert(0, self._deck.pop())
        return self._deck[0]

    def turn(self, label):
        self.turned += 1
        return self.lay(self.places[self.turned - 1], label)

    def give_away(self):
        self.turned -= 1
        label = self.cards[self.places[self.turned]].label
        self.lay(self.places[self.turned], "back")
        return self.lay((100, 80), label)

    def play(self, home):
        if self.turned > 1 and self.rng.random() < 0.3:
            self.give_away()
        elif self.turned == len(self.places):
            self._deal()
        else:
            self.turn(self.any_label())

    def _deal(self):
        self.turned = 0
        for at in self.places:
            self.lay(at, "back")


class MemoryTable(_NamedTable):
    """Two cards are turned, and then kept or turned back. When none is left, they are dealt again."""

    seats = ()
    places = tuple((x, y) for x in range(340, 940, 100) for y in (280, 440))

    def __init__(self, rng):
        super().__init__(rng)
        self._deal()

    def play(self, home):
        if not self._up:
            self._up = self.rng.sample(sorted(self.cards), 2)
            self._is_pair = self.rng.random() < 0.5
            for at in self._up:
                self.lay(at, None)
            return
        for at in self._up:
            if self._is_pair:
                del self.cards[at]
            else:
                self.lay(at, "back")
        self._up = []
        if not self.cards:
            self._deal()

    def seen(self, time_s):
        table = super().seen(time_s)
        twins = tuple(self.cards[at].id for at in self._up if self._is_pair)
        layout = replace(table.layout, groups=(twins,) if twins else ())
        return replace(table, layout=layout, designs=dict.fromkeys(twins, str(self._up)))

    def _deal(self):
        self._up = []
        for at in self.places:
            self.lay(at, "back")


TABLES = {
    "twin-it": TwinItTable,
    "illusion": IllusionTable,
    "smurf": SmurfTable,
    "rainbow-rummy": RainbowTable,
    "memory": MemoryTable,
}


class Home:
    """The app with its routes, and a camera over one of those tables. Nothing has a thread."""

    def __init__(self, folder, clock, monkeypatch, table):
        self.table = table
        self.kind = None
        self._open = lambda: App(folder, clock)
        monkeypatch.setattr(SourceManager, "feed", property(lambda _: self._feed()))
        monkeypatch.setattr(SourceManager, "state", lambda _: self._source())
        self._launch()

    def close(self):
        self.app.close()

    def restart(self, kind="camera"):
        self.close()
        self._launch(kind)

    def connect(self, kind="camera", *, restarted=False):
        """With None, the camera goes off."""
        self.kind = kind
        self.time_s = 0
        self.link = self.app.engine.run(lambda referee: referee.attach(kind))
        self.table.reconnect(restarted)

    def start(self, setup):
        assert self.post("game/start", setup=to_builtins(setup)).status_code == 200
        if self.table.seats:
            assert (
                self.post("referee/seats", seats=to_builtins(self.table.seats[: len(setup.players)])).status_code == 204
            )
        self.look()

    def look(self):
        for wait_s in _LOOKS_S if self.kind else ():
            self.time_s += wait_s
            while self.link.corrections:
                name = self.link.corrections.popleft()
                self.table.rename(name.card_id, name.label)
            table = self.table.seen(self.time_s)
            self.app.engine.observe(Observation(self.time_s, self.link.task.generation, table=table))

    def show_slap(self, slap):
        if self.kind != "camera":
            return
        self.link.evidence.frames.record(Frame(_PIXELS, self.time_s))
        self.time_s = slap.table.time_s
        self.app.engine.observe(Observation(self.time_s, self.link.task.generation, slap=slap))

    def name(self, card_id, label, picture=None):
        """With a `picture`, the card is taught too."""
        self.link.evidence.portraits[card_id] = (_PIXELS, False) if picture is None else (picture, True)
        return self.post(f"cards/{card_id}/name", label=label)

    def get(self, path):
        return self.client.get(f"/api/{path}").json

    def post(self, path, **body):
        return self.client.post(f"/api/{path}", json=body)

    def command(self, path, **body):
        """Post what must be accepted, and let the camera look again."""
        assert self.post(path, **body).status_code in (200, 204)
        self.look()

    def answer(self, label):
        question = self.get("state")["news"]["question"]
        return self.post("referee/answer", id=question["id"], choice=question["choices"].index(label))

    @property
    def game(self):
        return self.get("game")["game"]

    @property
    def moves(self):
        """Those that stand, oldest first."""
        return [played["move"] for played in reversed(self.get("game/moves")["moves"])]

    @property
    def headlines(self):
        """On the big screen, and on the Table page if the camera called it."""
        state = self.get("state")
        return [each["headline"] for each in (state["news"], (state["referee"] or {}).get("ruling")) if each]

    @property
    def kinds(self):
        return [move["kind"] for move in self.moves]

    def _launch(self, kind="camera"):
        self.app = self._open()
        self.client = create_app(self.app).test_client()
        self.connect(kind, restarted=True)

    def _feed(self):
        return self.kind and SimpleNamespace(source=SimpleNamespace(kind=self.kind), engine=self.app.engine)

    def _source(self):
        return self.kind and self.app.engine.snapshot, {"kind": self.kind or "camera", "problem": None, "token": ""}
