import json
import random
from contextlib import closing, suppress

import pytest

from referee.core.game import Setup
from referee.games.twin_it.moves import Claim, Mistake
from tabletop.engine.scorekeeper import Scorekeeper
from tabletop.storage.exports import GameFileError, exported


@pytest.fixture
def text(scorekeeper):
    scorekeeper.start(Setup("twin-it", "competitive", ("Zoë", "<b>Owl")))
    for move in (Claim("Zoë"), Claim("<b>Owl"), Mistake("Zoë")):
        scorekeeper.play(move)
    scorekeeper.overrule(1, Claim("<b>Owl"))
    scorekeeper.undo()
    return exported(scorekeeper.record(scorekeeper.state()["id"])).decode()


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Scorekeeper(tmp_path / "elsewhere")) as scorekeeper:
        yield scorekeeper


def test_an_export_is_a_header_and_a_line_for_each_entry(text):
    header, *entries = map(json.loads, text.splitlines())
    assert (header["format"], header["version"], header["entries"]) == ("tableref-game", 2, 5)
    assert header["game"]["setup"]["options"] == {"cards": 135}
    assert [entry["action"] for entry in entries] == ["move", "move", "move", "overrule", "undo"]


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\n\n  \n")]
)
def test_an_imported_game_is_the_same_game_however_it_was_saved(scorekeeper, elsewhere, text, encoding, newline):
    game_id, new = elsewhere.import_game(text.replace("\n", newline).encode(encoding))
    elsewhere.resume(game_id)
    assert (new, elsewhere.state(), elsewhere.record(game_id)) == (
        True,
        scorekeeper.state(),
        scorekeeper.record(game_id),
    )


def test_importing_never_replaces_or_repeats_a_game(scorekeeper, elsewhere, text):
    game_id, _ = elsewhere.import_game(text.encode())
    elsewhere.resume(game_id)
    elsewhere.redo()
    assert elsewhere.import_game(text.encode()) == (game_id, False)
    played_on = exported(elsewhere.record(game_id))
    copy_id, new = scorekeeper.import_game(played_on)
    assert (new, scorekeeper.import_game(played_on)) == (True, (copy_id, False))
    assert sorted(game["entries"] for game in scorekeeper.games()) == [5, 6]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: "shopping list", "not a game that tableref exported"),
        (lambda text: "[" * 100_000, "not a game that tableref exported"),
        (lambda text: text.replace('"version":2', '"version":3'), "newer tableref"),
        (lambda text: text[:-20], "line 6 cannot be read"),
        (lambda text: text.rsplit("\n", 2)[0], "should have 5 entries, but has 4"),
        (lambda text: text.replace('"twin-it"', '"chess"'), 'line 1: There is no game "chess"'),
        (lambda text: text.replace('"mistake"', '"sneeze"'), 'line 4: .* no move "sneeze"'),
        (lambda text: text.replace('"number":2', '"number":7'), "line 3: entry 2 is missing"),
        (lambda text: text.replace('"target":1', '"target":9'), "line 5: entry 4 has nothing to overrule"),
        (lambda text: text.replace('"undo"', '"redo"'), "line 6: entry 5 has nothing to redo"),
        (lambda text: text.replace("2026-01-02T18:00:00Z", "9999-12-31T23:59:59Z"), "line 1.*year"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_adds_nothing(elsewhere, text, spoil, cause):
    with pytest.raises(GameFileError, match=cause):
        elsewhere.import_game(spoil(text).encode())
    assert elsewhere.games() == []


def test_a_garbled_file_is_refused_cleanly_or_else_opens(elsewhere, text):
    rng, opened = random.Random(0), 0
    for _ in range(400):
        content = bytearray(text.encode())
        content[rng.randrange(len(content))] = rng.choice(b'019azAZ"{}[],:\\ \xff')
        with suppress(GameFileError):
            elsewhere.resume(elsewhere.import_game(bytes(content))[0])
            opened += 1
    assert 0 < len(elsewhere.games()) <= opened < 400
