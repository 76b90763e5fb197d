"""One owner: whatever comes from however many threads, the journal and the snapshots tell one story."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial

import pytest

from referee.core.game import Illegal
from referee.games.twin_it.moves import Claim, Mistake, Split
from referee.observation.observation import Observation
from tabletop.app import App
from tabletop.engine import scoresheet
from tabletop.engine.referee import CameraReferee
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.engine.taps import Sender, Stale
from tabletop.storage.entries import Record, move_as_data
from tabletop.storage.history import History
from tabletop.views.referee import referee_state
from tabletop.wording import to_json
from tests.playing import FOX, OWL, setup
from tests.slaps import LEFT, MIDDLE, RIGHT, SEATS, hand, slap, table_of
from webui.app import create_app

PAIR = {LEFT: "stars", RIGHT: "stars"}


def race(generation, time_s=10, owl_late_frames=5):
    """Return an observation of both players slapping a pair."""
    lateness = {FOX: 0, OWL: owl_late_frames}
    hands = [hand(name, place, late, start_s=time_s) for name, late in lateness.items() for place in PAIR]
    return Observation(time_s, generation, slap=slap(PAIR, *hands))


def attach(engine):
    return engine.run(lambda referee: referee.attach("camera"))


@pytest.fixture
def seated(family):
    family.start(setup("twin-it"))
    family.sit(SEATS)


def tap_away(engine, seed):
    """Tap at random as one screen. Return each move that was acknowledged, with its game and its entry's number."""
    rng = random.Random(seed)
    acknowledged = []

    def play(move, sender, referee):
        number = referee.scorekeeper.play(move, sender)
        acknowledged.append((referee.scorekeeper.game_id, number, move_as_data(move)))

    def rematch(referee):
        referee.scorekeeper.rematch()

    for _ in range(600):
        shown = engine.snapshot
        sender = Sender(screen=str(seed), seen=rng.choice((None, shown.scoresheet["revision"])))
        move = rng.choice((Claim(FOX), Claim(OWL), Mistake(FOX), Split()))
        target = rng.choice([each["number"] for each in shown.scoresheet["recent"]] or [1])
        ruling_id = rng.choice([each.id for each in shown.rulings[-3:]] or [""])
        commands = [
            *[partial(play, move, sender)] * 3,
            lambda referee, sender=sender: referee.scorekeeper.undo(sender),
            lambda referee, sender=sender: referee.scorekeeper.redo(sender),
            lambda referee, target=target: referee.scorekeeper.overrule(target, None),
            partial(CameraReferee.answer, ruling_id=ruling_id, choice=rng.randrange(3)),
            lambda referee: referee.seating().place(SEATS, ready=True),
            rematch,
        ]
        with suppress(Illegal, Stale):
            engine.run(rng.choice(commands))
    return acknowledged


def film_away(engine, seed):
    """Be one source after another. Now and then another thread's has taken over, and the observations are late."""
    rng = random.Random(seed)
    link = attach(engine)
    for step in range(800):
        if rng.random() < 0.1:
            link = attach(engine)
        time_s = 10 + 3 * step
        cards = Observation(time_s, link.task.generation, table=table_of({**PAIR, MIDDLE: "spots"}, time_s))
        engine.observe(rng.choice((cards, race(link.task.generation, time_s, rng.choice((0, 5, -5)))))).result()
    return []


@pytest.mark.usefixtures("seated")
def test_after_thousands_of_commands_from_many_threads_the_journal_replays_to_every_snapshot(app, engine, clock):
    published = []
    owners = set()

    def note():
        published.append((engine.snapshot, to_json(referee_state(engine.snapshot))))
        owners.add(threading.current_thread())

    app.changes.listeners.add(note)
    with engine.running(), ThreadPoolExecutor(6) as threads:
        work = [threads.submit(tap_away if seed < 4 else film_away, engine, seed) for seed in range(6)]
        acknowledged = [move for each in work for move in each.result()]
    last = engine.snapshot
    app.close()
    assert len(owners) == 1
    assert all(to_json(referee_state(snapshot)) == shown for snapshot, shown in published)

    with closing(App(app.folder, clock)) as again:
        restarted = again.engine.snapshot
        records = again.engine.score(lambda each: {game["id"]: each.record(game["id"]) for game in each.games()})
    assert (restarted.scoresheet, restarted.latest, restarted.waiting) == (last.scoresheet, last.latest, last.waiting)
    assert all(records[game_id].entries[number - 1].move == move for game_id, number, move in acknowledged)
    replayed = {}
    for record in records.values():
        history = History(Record(record.heading))
        for entry in (None, *record.entries):
            if entry:
                history.apply(entry)
            replayed[scoresheet.revision(history)] = {**scoresheet.on_table(history), "seconds_left": None, "picks": {}}
    assert all(replayed[snapshot.scoresheet["revision"]] == snapshot.scoresheet for snapshot, _ in published)
    made = {(entry.source, entry.action) for record in records.values() for entry in record.entries}
    assert made == {("camera", "move"), *(("person", action) for action in ("move", "undo", "redo", "overrule"))}


@pytest.mark.usefixtures("seated")
def test_an_observation_from_the_last_source_is_dropped(engine, family):
    old = attach(engine).task.generation
    new = attach(engine).task.generation
    before = engine.snapshot
    engine.observe(race(old))
    engine.observe(Observation(10, old, table=table_of(PAIR)))
    assert engine.snapshot is before
    engine.observe(race(new))
    assert family.scores == {FOX: 1, OWL: 0}


@pytest.mark.usefixtures("seated")
def test_cards_that_were_read_before_a_correction_are_shown_but_not_ruled_on(engine):
    link = attach(engine)
    old = link.task.generation
    engine.run(CameraReferee.renew_task)
    engine.observe(Observation(10, old, table=table_of(PAIR)))
    assert (engine.snapshot.table, engine.snapshot.claimable) == (table_of(PAIR), ())
    engine.observe(Observation(10, link.task.generation, table=table_of(PAIR)))
    assert [group for group, _ in engine.snapshot.claimable] == list(table_of(PAIR).layout.groups)


@pytest.mark.usefixtures("seated")
def test_screens_are_woken_once_a_change_shows_and_never_by_reading_a_tick_or_a_refusal(app, engine, family):
    woken_to = []
    engine.observe(race(attach(engine).task.generation))
    app.changes.listeners.add(lambda: woken_to.append(family.scores))
    stored = (app.folder / "journal.sqlite3").read_bytes()
    client = create_app(app).test_client()
    for path in ("state", "game", "game/moves", "game/before/1", "games", "wins", f"games/{family.game_id}"):
        assert client.get(f"/api/{path}").status_code == 200
    engine.tick()
    with pytest.raises(Illegal):
        engine.score(Scorekeeper.redo)
    assert (woken_to, (app.folder / "journal.sqlite3").read_bytes()) == ([], stored)
    family.play(Claim(OWL))
    assert woken_to == [{FOX: 1, OWL: 1}]


@pytest.mark.usefixtures("seated")
def test_a_request_that_is_sent_again_acts_once_and_gets_the_same_answer(app, engine, family):
    site = create_app(app)

    def claim(request_id):
        body = {"move": move_as_data(Claim(OWL))}
        return site.test_client().post("/api/game/move", json=body, headers={"X-Request-Id": request_id}).json

    with engine.running(), ThreadPoolExecutor(8) as screens:
        answers = list(screens.map(claim, ["first"] * 8))
    assert [answer["game"]["scores"][OWL] for answer in (*answers, claim("second"), claim("first"))] == [1] * 8 + [2, 1]
    assert family.scores[OWL] == 2


@pytest.mark.usefixtures("seated")
def test_the_referees_routes_reach_the_engine_of_the_source_on_show(app, engine, family, monkeypatch):
    client = create_app(app).test_client()

    def post(path, **body):
        return client.post(f"/api/{path}", json=body).status_code

    assert (post("referee/undo"), post("row/forget"), post("referee/settings", hints_after_s=5)) == (409, 422, 204)
    assert engine.snapshot.settings.hints_after_s == 5
    monkeypatch.setattr(type(app.sources), "engine", engine)
    engine.observe(race(attach(engine).task.generation))
    assert (post("referee/answer", id=engine.snapshot.latest.id, choice=1), family.scores) == (204, {FOX: 0, OWL: 1})
    assert (post("referee/move", move={"kind": "claim", "by": FOX}), family.scores) == (204, {FOX: 1, OWL: 1})
    assert (post("referee/undo", seen="old"), post("referee/undo"), family.scores) == (409, 204, {FOX: 0, OWL: 1})
    assert (post("referee/seats/call"), engine.snapshot.calling) == (204, FOX)
    assert (post("referee/part", cards=[1, 2]), post("referee/part", card=1), post("row/forget")) == (409, 400, 422)
    family.start(setup("illusion"))
    assert (post("row/colour", colour="red"), post("row/forget"), family.kinds) == (204, 204, ["turn-arrow"])


def test_an_engine_that_an_error_has_stopped_can_still_be_closed(engine):
    with pytest.raises(OSError, match="taken"), engine.running():
        raise OSError("the port is taken")
    assert engine.score(Scorekeeper.games) == []
