"""Messages come out as their sentences wherever JSON is made."""

from dataclasses import dataclass

import pytest

from referee.core.messages import Message, Plural, all_of, message_of
from tabletop.wording import to_builtins, to_json


@dataclass
class Holder:
    said: tuple[Message, ...]


def test_a_message_is_its_sentence_however_deep_it_lies():
    said = Plural("{who} have {count} card.", "{who} have {count} cards.", 2, who=all_of(["{Fox}", "Owl", "Bear"]))
    assert to_builtins({"a": Holder((said,))}) == {"a": {"said": ("{Fox}, Owl and Bear have 2 cards.",)}}
    assert to_json([Holder((said,))]) == '[{"said": ["{Fox}, Owl and Bear have 2 cards."]}]'


def test_an_error_carries_its_message():
    cause = Message("it is empty")
    assert message_of(ValueError(cause)) is cause
    assert to_json([message_of(KeyError("a")), Message("No: {cause}.", cause=ValueError(cause))]) == (
        """["'a'", "No: it is empty."]"""
    )


def test_nothing_else_passes_for_words():
    with pytest.raises(TypeError):
        to_json({"a": object()})
