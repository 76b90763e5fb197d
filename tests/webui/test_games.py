"""The scorekeeper's routes."""

import pytest

from referee.games.twin_it.moves import Claim
from referee.observation.layout import Layout
from referee.observation.observation import Observation
from referee.observation.table import TableState
from tests.overhead import OverheadCamera
from tests.playing import OWL, setup
from tests.staging import SHOT_GROUPS
from webui.app import create_app


@pytest.fixture
def client(app, family):
    family.start(setup("twin-it"))
    return create_app(app).test_client()


def test_a_program_can_play(client):
    answer = client.post("/api/game/move", json={"move": {"kind": "claim", "by": OWL}})
    assert answer.json["game"]["scores"][OWL] == 1
    assert client.get("/api/state").json["game"] == client.get("/api/game").json["game"] == answer.json["game"]
    assert client.post("/api/game/undo").json["game"]["scores"][OWL] == 0


def test_a_rematch_gives_the_forbidden_designs_to_whom_it_is_told(family, client):
    for body, mode in (
        ({"handicap": "same"}, "competitive"),
        ({"handicap": "winners"}, "forbidden"),
        ({"handicap": "same"}, "forbidden"),
        ({"handicap": "none"}, "competitive"),
        ({}, "forbidden"),
    ):
        for _ in range(5):
            family.play(Claim(OWL))
        assert client.post("/api/game/rematch", json=body).json["game"]["mode"] == mode


@pytest.mark.parametrize(
    ("action", "body", "status", "cause"),
    [
        ("move", "{", 400, "cannot be read"),
        ("move", b'{"screen": "\xff"}', 400, "cannot be read"),
        ("move", '{"move": "' + "x" * 200_000 + '"}', 400, "larger than"),
        ("move", "{}", 400, "`move`"),
        ("move", '{"move": {}}', 422, 'needs a "kind"'),
        ("move", '{"move": {"kind": "hand"}}', 422, 'no move "hand"'),
        ("move", '{"move": {"kind": "flip", "by": 3}}', 422, "`$.by`"),
        ("move", '{"move": {"kind": "flip", "by": "Fox", "id": 3}}', 422, 'no field "id"'),
        ("move", '{"move": {"kind": "flip", "by": "Owl"}}', 422, "It is Fox's turn."),
        ("move", '{"move": {"kind": "flip", "by": "Fox"}, "seen": "long ago"}', 409, "moved on"),
        ("pick", '{"player": "Elk", "value": "smurf"}', 422, "Elk"),
        ("pick", '{"player": "Fox", "value": "smurf", "seen": "long ago"}', 409, "moved on"),
        ("overrule", '{"target": 4}', 422, "not a move that stands"),
        ("resume", '{"id": "nothing"}', 404, 'no game "nothing"'),
        ("start", '{"setup": {"game": "chess", "mode": "", "players": []}}', 422, 'no game "chess"'),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_wrong_tap_gets_its_cause_and_changes_nothing(family, client, action, body, status, cause):
    before = family.scoresheet
    answer = client.post(f"/api/game/{action}", data=body)
    assert (answer.status_code, family.scoresheet) == (status, before)
    assert cause in answer.json["error"]


@pytest.mark.parametrize(("kind", "during"), [("camera", []), ("video", []), ("photo", SHOT_GROUPS)])
def test_the_players_own_matches_are_withheld_until_the_game_ends(app, family, client, monkeypatch, kind, during):
    layout = Layout(1, 1, groups=tuple(map(tuple, SHOT_GROUPS)))
    camera = OverheadCamera(app.engine, kind).show_on(app.sources, monkeypatch)
    camera.send(Observation(0, app.engine.run(lambda referee: referee.view.generation), table=TableState(0, layout)))
    assert client.get("/api/state").json["groups"] == during
    for _ in range(5):
        family.play(Claim(OWL))
    assert client.get("/api/state").json["groups"] == SHOT_GROUPS
