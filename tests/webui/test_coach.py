"""Which step of a guided game is due."""

import pytest

from referee.games.rainbow_rummy.guesses import Guess
from referee.games.rainbow_rummy.moves import MakeCall, Turn
from referee.games.twin_it.moves import Claim
from tests.playing import FOX, OWL, setup
from webui.app import create_app


@pytest.fixture
def due(app):
    """Returns the words of the step that is due after so many were passed by a tap."""
    client = create_app(app).test_client()

    def words(passed):
        answer = client.get(f"/api/coach?passed={passed}").json
        return None if answer["current"] is None else answer["steps"][answer["current"]]["say"]

    return words


def test_only_a_row_that_is_won_ends_the_rainbow_lesson(family, due):
    family.start(setup("rainbow-rummy"))
    assert "Lay seven cards" in due(0)
    family.play(Turn(FOX, "brush"))
    assert "turn over the first card" in due(0)
    family.play(Turn(FOX, "red 2 across"))
    family.play(MakeCall(FOX, Guess.HIGHER_NUMBER))
    assert "turn over the next card" in due(0)
    family.play(Turn(FOX, "blue 1 across"))
    assert ("If you were right" in due(0), "Keep calling" in due(5)) == (True, True)
    for number, guess in [(4, Guess.HIGHER_NUMBER), (0, Guess.LOWER_NUMBER)] * 3:
        family.play(MakeCall(OWL, guess))
        family.play(Turn(OWL, f"green {number} down"))
    assert "You know it all" in due(5)


def test_quick_play_skips_no_rule_and_the_end_of_the_game_ends_the_lesson(family, due):
    family.start(setup("twin-it"))
    for _ in range(2):
        family.play(Claim(FOX))
    expected = {0: "one set", 5: "only look alike", 6: "steals it", 7: "You know it all"}
    assert all(words in due(passed) for passed, words in expected.items())
    for _ in range(3):
        family.play(Claim(FOX))
    assert due(0) is None
