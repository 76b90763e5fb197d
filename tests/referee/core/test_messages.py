"""Messages can be extracted for translation, and come out as whole sentences."""

import ast
from pathlib import Path
from string import Formatter

import pytest

import referee
from referee.core.messages import Message, Plural, any_of, sentences, verbatim

ROOT = Path(referee.__file__).parent.parent


def calls_in(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in calls if getattr(call.func, "id", None) in ("Message", "Plural")]


def is_sound(call):
    """Return whether its keys are literals that name just its arguments. A plural need not show its count."""
    plural = call.func.id == "Plural"
    optional = {"count"} if plural else set()
    arguments = {keyword.arg for keyword in call.keywords} - optional
    return bool(call.args) and all(
        isinstance(key, ast.Constant) and placeholders(key.value) - optional == arguments
        for key in call.args[: 2 if plural else 1]
    )


def placeholders(key):
    return {name for _, name, _, _ in Formatter().parse(key) if name is not None}


@pytest.mark.parametrize("folder", ["referee", "tabletop", "webui", "vision"])
def test_every_key_is_a_literal_whose_placeholders_are_its_arguments(folder):
    calls = [(path, call) for path in (ROOT / folder).rglob("*.py") for call in calls_in(path.read_bytes())]
    assert calls
    assert [f"{path}:{call.lineno}" for path, call in calls if not is_sound(call)] == []


@pytest.mark.parametrize(
    "source",
    [
        'Message(f"{name} wins!")',
        "Message(key)",
        'Message("{name} wins!")',
        'Message("Go!", name=name)',
        'Message("{name} wins!", **names)',
        'Message("{seat.name} wins!", seat=seat)',
        'Plural("{name} has a card.", "{who} has {count} cards.", count, name=name)',
    ],
)
def test_a_key_that_cannot_be_translated_is_noticed(source):
    assert [is_sound(call) for call in calls_in(source)] == [False]


def test_an_argument_gets_a_capital_only_where_the_key_asks():
    card = Message("red {number}", number=2)
    assert str(Message("{one:capital} beats {other}.", one=card, other=card)) == "Red 2 beats red 2."


def test_sentences_and_lists_are_joined_and_names_stay_as_typed():
    cards = Plural("{count} card is left.", "{count} cards are left.", 1)
    who = Message("Ask {players}.", players=any_of([verbatim("{fox}"), "Owl", "Bear"]))
    assert str(sentences(cards, None, who)) == "1 card is left. Ask {fox}, Owl or Bear."
