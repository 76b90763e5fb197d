"""A stored message keeps its English, and can be said in another language."""

import json
import random
from contextlib import suppress
from gettext import NullTranslations

import msgspec
import pytest

from referee.core.game import Illegal
from referee.core.messages import Message, Plural, all_of
from tabletop.storage.exports import exported, read_game
from tabletop.storage.messages import decode, encode
from tests.random_play import MODES, any_move, any_setup


class Bracketed(NullTranslations):
    """A language that shows where each key begins and ends."""

    def gettext(self, key):
        return f"<{key}>"

    def ngettext(self, key, many, count):
        return f"<{count}: {key}|{many}>"


class Said(msgspec.Struct):
    said: Message


def read(text):
    return decode(text, Said).said


def test_a_message_is_stored_as_its_sentence_beside_its_key_and_arguments():
    said = Plural("{who} have {count} card.", "{who} have {count} cards.", 2, who=all_of(["{Fox}", "Owl"]))
    who = {"key": "{others} and {last}", "arguments": {"others": ["{Fox}"], "last": "Owl"}}
    stored = {"key": said.key, "many": said.many, "count": 2, "arguments": {"count": 2, "who": who}}
    assert json.loads(encode(Said(said))) == {"said": str(said), "messages": {"{Fox} and Owl have 2 cards.": stored}}
    assert read(encode(Said(said))).in_words(Bracketed()) == said.in_words(Bracketed())


@pytest.mark.parametrize(("name", "mode"), MODES)
def test_every_ruling_of_a_game_can_be_said_in_another_language_once_exported(scorekeeper, name, mode):
    rng = random.Random(mode)
    scorekeeper.start(any_setup(rng, name, mode))
    said = []
    while not scorekeeper.game.outcome and len(said) < 120:
        with suppress(Illegal):
            move = any_move(rng, scorekeeper.game)
            ruling = scorekeeper.game.play(move)[1]
            scorekeeper.play(move)
            said += [ruling.event, ruling.reason]
    entries = read_game(exported(scorekeeper.record(scorekeeper.game_id))).entries
    stored = [message for entry in entries for message in (entry.ruling.event, entry.ruling.reason)]
    if outcome := scorekeeper.game.outcome:
        said += [outcome.headline, outcome.reason]
        stored += [entries[-1].outcome.headline, entries[-1].outcome.reason]
    assert [each.in_words(Bracketed()) for each in stored] == [each.in_words(Bracketed()) for each in said]


def doubled(times):
    return {"key": "{a}{a}", "arguments": {"a": doubled(times - 1)}} if times else "ha"


@pytest.mark.parametrize(
    "stored",
    [
        {"key": "{who} loses!", "arguments": {"who": "Fox"}},
        {"key": "{who} wins!", "arguments": {}},
        {"key": "{who[0]}ox wins!", "arguments": {"who": "Fox"}},
        {"key": "{who:>99999999999} wins!", "arguments": {"who": "Fox"}},
        {"key": "Fox wins!", "many": 3, "arguments": []},
        doubled(60),
        "Fox wins!",
        None,
    ],
)
def test_a_key_that_is_edited_or_unsafe_is_passed_over_and_the_sentence_stands(stored):
    said = read(json.dumps({"said": "Fox wins!", "messages": {"Fox wins!": stored}}))
    assert (said.arguments, encode(Said(said))) == ({"only": "Fox wins!"}, '{"said":"Fox wins!"}')
