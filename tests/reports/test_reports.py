"""Reports of wrong rulings. Each `NAME.zip` here is played again, and must give the rulings in `NAME.jsonl`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from referee.observation.colours import Colour
from tableref.cli import main
from tests import rows
from tests.playing import setup
from tests.staging import eventually, unzipped, write_video, zipped
from vision.core.frame_buffer import StoredFrame
from vision.view.framing import Framing
from webui.app import create_app

HERE = Path(__file__).parent
SAMPLE = (HERE.parent / "formats" / "report-1.zip").read_bytes()


def review(path):
    return CliRunner().invoke(main, ["review", str(path), "--json"])


def rulings(lines):
    """Without times, ids and wording, which may change."""
    events = (event for event in map(json.loads, lines.splitlines()) if event["event"] not in ("report", "match"))
    return [{key: event.get(key) for key in ("event", "verdict", "player", "kind", "scores")} for event in events]


@pytest.mark.parametrize("path", sorted(HERE.glob("*.zip")), ids=lambda path: path.stem)
def test_a_kept_report_is_ruled_on_rightly(path):
    assert rulings(review(path).stdout) == rulings(path.with_suffix(".jsonl").read_text())


def test_a_tapped_challenge_is_played_again_from_the_middle_of_its_game(app, family, sources, tmp_path):
    family.start(setup("illusion"))
    image = rows.photograph(rows.lay_row(rows.cards_with(Colour.RED, 5, 30, 14), width_px=80))
    client = create_app(app).test_client()
    sources.show_source(str(write_video(tmp_path / "row.avi", [image] * 600)))
    eventually(lambda: len(family.moves) == 3)
    client.post("/api/row/challenge")
    eventually(lambda: app.engine.run(lambda referee: referee.clips.rulings) and len(family.moves) == 5)
    latest = eventually(lambda: (r := client.post("/api/reports").json["reports"])[3:] and len(r) == 5 and r[0])
    (path := tmp_path / "report.zip").write_bytes(client.get(f"/api/reports/{latest['id']}.zip").data)
    *_, measured, result = rulings(review(path).stdout)
    assert (measured["kind"], result["scores"]) == ("measured", family.scores)


def test_it_holds_no_password_and_nothing_outside_the_table_and_obeys_the_switches(app, sources, shot, tmp_path):
    client, image = create_app(app).test_client(), shot.image.copy()
    assert client.post("/api/reports").status_code == 409
    image[:, 322:] = 0, 0, 255
    left_half = Framing(outline=((0, 0), (0.5, 0), (0.5, 1), (0, 1)))
    app.camera.change(lambda old: replace(old.with_framing("a.avi", left_half), address="rtsp://me:secret@cam"))
    sources.show_source(str(write_video(tmp_path / "a.avi", [image] * 3)))
    eventually(lambda: sources.state()[1]["status"] == "ended")
    url = f"/api/reports/{client.post('/api/reports').json['reports'][0]['id']}.zip"
    members = unzipped(client.get(url).data)
    assert (set(members), b"secret" in members["report.json"]) == ({"report.json", "0.jpg", "1.jpg", "2.jpg"}, False)
    assert StoredFrame(0, members["2.jpg"]).image[:, -12:].max() < 70
    client.delete("/api/replays")
    assert client.get(url).status_code == 404
    client.post("/api/privacy", json={"store_pictures": False})
    assert "Store no pictures" in client.post("/api/reports").json["error"]


def test_one_dialogs_opening_and_closing_take_no_clip_from_another(app, sources, shot, tmp_path):
    client = create_app(app).test_client()
    sources.show_source(str(write_video(tmp_path / "a.avi", [shot.image] * 3)))
    eventually(lambda: sources.state()[1]["status"] == "ended")
    offers = [client.post("/api/reports").json for _ in range(3)]

    def statuses():
        return [client.get(f"/api/reports/{offer['reports'][-1]['id']}.zip").status_code for offer in offers]

    client.delete(f"/api/reports/{offers[1]['id']}")
    assert statuses() == [200, 404, 200]
    client.delete("/api/reports")
    assert statuses() == [404, 404, 404]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE[:2000], "damaged or cut off"),
        (zipped({"notes.txt": "words"}), "not a tableref report"),
        (zipped({"report.json": '{"version": 2}'}), "newer tableref"),
        (zipped({**unzipped(SAMPLE), "1.jpg": "words"}), "1.jpg is not a JPEG"),
    ],
    ids=["cut off", "another ZIP", "newer", "a bad frame"],
)
def test_a_bad_report_is_refused_with_its_cause(tmp_path, content, cause):
    (path := tmp_path / "report.zip").write_bytes(content)
    done = review(path)
    assert (done.exit_code, done.stdout, f"{path}: " in done.stderr, cause in done.stderr) == (1, "", True, True)
