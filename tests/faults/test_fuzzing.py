"""Whatever the readers are given, they read it or refuse it in words. `TABLEREF_FUZZ=50` tries 50 times as much."""

import json
import random
from collections import Counter
from contextlib import suppress
from io import BytesIO

import pytest

from referee.core.game import Illegal, Setup
from referee.games.registry import RULEBOOKS, rulebook
from tableref.arguments import SetupError, read_seats
from tabletop.decks import file as decks
from tabletop.decks.deck import DeckError
from tabletop.evidence.reports import file as reports
from tabletop.jobs.report import restaged
from tabletop.storage import exports
from tabletop.storage.settings_file import SettingsError
from tabletop.views.referee import referee_state
from tabletop.wording import to_builtins
from tests.fuzzing import ROUNDS, damaged_json, garbled, twisted
from tests.overhead import OverheadCamera
from tests.playing import setup
from tests.random_play import any_move
from tests.readers import FORMATS, READERS, text_of
from tests.staging import as_pillow, encoded, unzipped, zipped
from vision.core.frame import Frame
from vision.core.jpeg import to_jpeg
from vision.core.photos import PhotoError, decode_photo
from vision.sources import SourceError
from vision.sources.phones import read_batch
from webui.app import create_app


def fuzz(attempt, refusal, tries):
    """Some must get through, or the damage is too crude to reach the reader's inner parts."""
    outcomes = Counter()
    for seed in range(tries * ROUNDS):
        try:
            attempt(random.Random(seed))
            outcomes["read"] += 1
        except refusal as error:
            outcomes["refused" if len(str(error)) > 8 else "mute"] += 1
    assert set(outcomes) == {"read", "refused"}


def damaged_zip(dice, content, index):
    if dice.random() < 0.4:
        return garbled(dice, content)
    members = unzipped(content)
    name = dice.choice((index, index, dice.choice(list(members))))
    return zipped({**members, name: (damaged_json if name == index else garbled)(dice, members[name])})


def test_deck_files():
    def attempt(dice):
        deck = decks.decode(damaged_zip(dice, (FORMATS / "deck-1.deck").read_bytes(), "deck.json"))
        assert decks.decode(decks.encode(deck)) == deck
        assert all(picture.example for picture in deck.pictures)

    fuzz(attempt, DeckError, 300)


def test_reports():
    def attempt(dice):
        report = reports.decode(damaged_zip(dice, (FORMATS / "report-1.zip").read_bytes(), "report.json"))
        with restaged(report) as (_, frames):
            assert list(frames)

    fuzz(attempt, reports.ReportError, 100)


@pytest.mark.parametrize("game", RULEBOOKS)
def test_game_imports(scorekeeper, game):
    scorekeeper.start(setup(game))
    dice = random.Random(0)
    while scorekeeper.length < 6:
        with suppress(Illegal):
            scorekeeper.play(any_move(dice, scorekeeper.game))
    scorekeeper.undo()
    scorekeeper.overrule(2, None)
    lines = exports.exported(scorekeeper.record(scorekeeper.game_id)).splitlines()

    def attempt(dice):
        at = dice.choice((0, dice.randrange(len(lines))))
        game_id, _ = scorekeeper.import_game(b"\n".join([*lines[:at], damaged_json(dice, lines[at]), *lines[at + 1 :]]))
        assert json.dumps(
            to_builtins([scorekeeper.story(game_id), scorekeeper.games(), scorekeeper.standings().tallies()])
        )
        if game_id != scorekeeper.game_id:
            scorekeeper.delete(game_id)

    fuzz(attempt, exports.GameFileError, 120)


@pytest.mark.parametrize("name", ["table-1.json", "camera-1.json", "phones-1.json", "profile-1.json"])
def test_settings_and_profiles(tmp_path, name):
    fuzz(
        lambda dice: READERS[name](damaged_json(dice, text_of(name).encode()), tmp_path), (SettingsError, Illegal), 100
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP"])
def test_photos(shot, kind):
    content = encoded(as_pillow(shot.image[:48, :64]), kind)
    fuzz(lambda dice: decode_photo(BytesIO(garbled(dice, content))), PhotoError, 60)


def test_a_phones_frames(shot):
    jpeg = to_jpeg(shot.image[:64, :64])

    def attempt(dice):
        for still in read_batch(garbled(dice, (bytes(8) + len(jpeg).to_bytes(4) + jpeg) * 2)):
            frame = Frame.of_jpeg(still.data, still.time_s)
            assert frame is None or frame.image.shape[1::-1] == frame.size

    fuzz(attempt, SourceError, 300)


def test_seats_on_the_command_line():
    def attempt(dice):
        seats = read_seats(garbled(dice, "Fox@6,Ówl@12:30,Bear@3".encode()).decode(errors="surrogateescape"))
        assert all(0 <= seat.clock < 12 for seat in seats)
        rulebook("twin-it").deal(Setup("twin-it", "competitive", tuple(seat.name for seat in seats)))

    fuzz(attempt, (SetupError, Illegal), 500)


def test_seats_from_a_page(app, family, monkeypatch):
    family.start(setup("twin-it"))
    OverheadCamera(app.engine).show_on(app.sources, monkeypatch)
    client = create_app(app).test_client()
    seats = [{"name": "Fox", "clock": 6, "pile": [0.5, 0.9], "area": [0, 0.7, 1, 1]}, {"name": "Owl", "clock": 12}]

    def attempt(dice):
        answer = client.post("/api/referee/seats", json=twisted(dice, {"seats": seats, "ready": True}))
        assert json.dumps(to_builtins(referee_state(app.engine.snapshot)), allow_nan=False)
        if answer.status_code in (400, 422):
            raise Illegal(answer.json["error"])
        assert answer.status_code == 204

    fuzz(attempt, Illegal, 200)
