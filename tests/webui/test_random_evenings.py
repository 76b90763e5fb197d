"""Each game is played at random through the routes, beside a model of Undo, and checked after every step."""

import json
import random
from contextlib import closing
from itertools import chain, repeat, takewhile

import pytest

from tabletop.storage.entries import move_as_data
from tabletop.storage.history import History
from tabletop.storage.journal import Journal
from tabletop.wording import to_builtins
from tests.playing import setup
from tests.random_play import any_move
from tests.tables import TABLES, Home

EVENINGS = [
    ("twin-it", "competitive", 2),
    ("twin-it", "competitive", 3),
    ("twin-it", "timed", 2),
    ("twin-it", "cooperative", 3),
    ("illusion", "long", 2),
    ("illusion", "short", 3),
    ("smurf", "classic", 3),
    ("smurf", "timed", 2),
    ("rainbow-rummy", "triple", 2),
    ("rainbow-rummy", "double", 3),
    ("memory", "classic", 3),
]
FIRST_SEED = 0
STEPS = 60
ROUTINE = {"twin-it": ("flip", "set-aside", "take-out", "show"), "memory": ("count",)}


class Evening:
    """Each public method is one thing that a family may do, and asserts what is particular to that."""

    def __init__(self, home, rng, clock, game_setup):
        self.home = home
        self.rng = rng
        self.clock = clock
        self.setup = game_setup
        self.camera_has_played = False
        self.moved_unseen = False
        """Whether play has gone on while the camera was lost, or the game was over."""
        self.new_game()

    def new_game(self):
        """The last game's cards still lie there."""
        self.home.connect()
        self.home.look()
        self.home.start(self.setup)
        self.old_replays = {each["id"] for each in self.home.get("replays")["replays"]}
        self.moved_unseen = False
        self.steps = 0
        """How often Undo can step back."""
        self.before = {}
        """The game as it was shown at each number of steps."""
        self.length = 0

    def play(self):
        self.home.table.play(self.home)
        self.moved_unseen |= not self._is_watched

    def tap(self):
        self._tap(times=1)

    def double_tap(self):
        self._tap(times=2)

    def correct(self):
        if moves := self.home.get("game/moves")["moves"]:
            target = self.rng.choice(moves)["number"]
            before = self._history().split_at(target)[0]
            instead = self.rng.choice((None, move_as_data(any_move(self.rng, before))))
            waited = self.home.app.engine.snapshot.waiting
            self._command("game/overrule", target=target, move=instead)
            if not waited and (instead or {}).get("kind") != "challenge":  # either may leave a move to be made
                self._books_nothing()

    def rename(self):
        table = self.home.table
        if self.home.kind and (
            cards := [card for card in getattr(table, "cards", {}).values() if card.label not in ("back", None)]
        ):
            answer = self.home.name(self.rng.choice(cards).id, table.any_label())
            assert answer.status_code == 204 or (answer.status_code == 422 and answer.json["error"])

    def answer(self):
        if rulings := _rulings(self.home.get("state")):
            ruling = self.rng.choice(rulings)
            self._command("referee/answer", id=ruling["id"], choice=self.rng.randrange(len(ruling["choices"])))

    def undo(self):
        self._step("undo")

    def redo(self):
        self._step("redo")

    def restart(self):
        self._interrupt(self.home.restart)

    def reconnect(self):
        self._interrupt(self.home.connect)

    def lose_the_camera(self):
        self.home.connect(None)

    def wait(self, seconds):
        self.clock.wait(seconds)
        self.home.app.engine.tick()
        if self.home.app.engine.score(lambda scorekeeper: scorekeeper.length) > self.length:
            self._note(self.home.game)
            self.look()

    def look(self):
        """Let the camera look, and check the screens if that has changed them."""
        engine = self.home.app.engine
        before = engine.snapshot
        self.home.look()
        self.moved_unseen &= not self._is_watched
        if (engine.snapshot.position, engine.snapshot.rulings) != (before.position, before.rulings):
            self.check()

    def check(self):
        """Every screen agrees with the journal, which is read here through a connection of its own."""
        home = self.home
        history = self._history()
        scores, outcome = history.position.score
        standing = list(history.position.moves())
        routine = ROUTINE.get(history.heading.setup.game, ())
        last = next((each.ruling for each in standing if each.move["kind"] not in routine), None)
        said = last and {"headline": str(last.event), "reason": str(last.reason)}
        state = home.get("state")
        phone = home.get("remote")
        story = home.get(f"games/{history.heading.id}")["game"]
        for game in (state["game"], (state["referee"] or state)["game"], phone["game"], home.game, story):
            assert (game["scores"], game["outcome"]) == (scores, json.loads(json.dumps(to_builtins(outcome))))
        events = [(each.number, str(each.ruling.event)) for each in standing]
        for moves in (story["moves"], home.get("game/moves")["moves"]):
            assert [(each["number"], each["ruling"]["event"]) for each in moves] == events
        assert state["news"] == phone["news"]
        assert "question" in (state["news"] or {}) or state["news"] == said
        if (call := state["referee"] and state["referee"]["ruling"]) and not call["waiting"]:
            assert said.items() <= call.items()
        self._check_replays(state, history.heading.id, {event for _, event in events})
        self._note(state["game"])

    def _check_replays(self, state, game_id, events):
        home = self.home
        for ruling in _rulings(state):
            replay = home.get(f"replays/{ruling['id']}")
            assert ruling["replay"] == ("error" not in replay)
            assert not ruling["replay"] or (replay["headline"], replay["case"]) == (ruling["headline"], ruling)
        for replay in (*home.get(f"games/{game_id}/replays")["replays"], *home.get("replays")["replays"]):
            if not state["game"]["outcome"] and (replay["verdict"] == "won" or " wins " in replay["headline"]):
                assert replay["headline"] in events or replay["id"] in self.old_replays

    def _note(self, game):
        """Follow the new entries. Going back or forth must lead to what was shown there before."""
        entries = self._entries()
        for entry in entries[self.length :]:
            if entry.action not in ("undo", "redo"):
                self.before = {steps: shown for steps, shown in self.before.items() if steps <= self.steps}
            self.moved_unseen |= not self.home.kind and entry.action in ("move", "overrule")
            self.camera_has_played |= entry.source == "camera"
            self.steps += -1 if entry.action == "undo" else 1
        self.length = len(entries)
        shown = {name: game[name] for name in ("scores", "outcome", "turn", "table", "recent", "news")}
        assert self.before.setdefault(self.steps, shown) == shown
        assert game["can_undo"] == (self.steps > 0)

    @property
    def _is_watched(self):
        return bool(self.home.kind and not self.home.app.engine.snapshot.position.score.outcome)

    def _entries(self):
        with closing(Journal(self.home.app.folder)) as journal:
            return journal.current().entries

    def _history(self):
        with closing(Journal(self.home.app.folder)) as journal:
            return History(journal.current())

    def _command(self, path, **body):
        """It is stored and acknowledged, or else refused with a reason and changes nothing."""
        revision = self.home.game["revision"]
        answer = self.home.post(path, **body)
        if not (taken := answer.status_code in (200, 204)):
            assert (answer.status_code in (409, 422), bool(answer.json["error"])) == (True, True)
            assert self.home.game["revision"] == revision
        return taken

    def _tap(self, times):
        move = move_as_data(any_move(self.rng, self._history().position.game))
        seen = self.home.game["revision"]
        taken = []
        for _ in range(times):
            taken.append(self._command("game/move", move=move, seen=seen, screen="phone"))
            self.clock.wait(self.rng.uniform(0.08, 0.45))
        assert sum(entry.source != "clock" for entry in self._entries()[self.length :]) == taken[0]

    def _step(self, action):
        """The camera does not fight it, however many steps are taken before it looks again."""
        for _ in range(self.rng.choice((1, 1, 2, 4))):
            possible = self.home.game[f"can_{action}"]
            assert self._command(f"game/{action}") == possible
            self._note(self.home.game)
            self.wait(1)
        self._books_nothing()

    def _interrupt(self, interrupt):
        """It changes nothing that is shown, unless the camera comes back to a table on which cards have moved."""

        def shown():
            state = self.home.get("state")
            ruling = state["referee"] and state["referee"]["ruling"]
            return state["game"], ruling and {**ruling, "replay": None}, {each["headline"] for each in _rulings(state)}

        was_on = self.home.kind
        game, ruling, asked = shown()
        interrupt()
        if self._books_nothing():
            game_after, ruling_after, asked_after = shown()
            assert (game_after, was_on and ruling_after, asked - asked_after) == (game, ruling, set())

    def _books_nothing(self):
        """Return False, and leave it to the next look, if the camera has play to catch up with or sets to count."""
        moves = self.home.moves
        if self.moved_unseen or moves[-1:] == [{"kind": "bell"}]:
            return False
        self.home.look()
        assert self.home.moves[len(moves) :] == []
        return True


def _rulings(state):
    """Those that can be answered or overruled."""
    referee = state["referee"]
    return [each for each in (referee["ruling"], *referee["questions"]) if each] if referee else []


WEIGHTS = {
    Evening.play: 14,
    Evening.answer: 5,
    Evening.tap: 1,
    Evening.double_tap: 2,
    Evening.correct: 3,
    Evening.rename: 2,
    Evening.undo: 4,
    Evening.redo: 2,
    Evening.restart: 1.5,
    Evening.reconnect: 3,
    Evening.lose_the_camera: 1,
    Evening.new_game: 0.5,
}


@pytest.mark.parametrize(("seed", "played"), [*enumerate(EVENINGS, FIRST_SEED)], ids=str)
def test_all_screens_agree_undo_restores_and_a_restart_books_nothing(seed, played, tmp_path, clock, monkeypatch):
    rng = random.Random(seed)
    with closing(Home(tmp_path, clock, monkeypatch, TABLES[played[0]](rng))) as home:
        evening = Evening(home, rng, clock, setup(*played))
        plays = takewhile(lambda _: not evening.camera_has_played, repeat(Evening.play, STEPS))  # up to a bell, say
        for act in chain(rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS), plays):
            print(act.__name__, home.kinds[-4:])  # shown if it fails
            evening.wait(5)
            act(evening)
            evening.check()
            evening.look()
    with closing(Journal(tmp_path)) as journal:
        entries = [entry for heading, _ in journal.games() for entry in journal.record(heading.id).entries]
    assert {each.source for each in entries} >= {"camera", "person"}
    assert {each.action for each in entries} >= {"move", "undo"}
