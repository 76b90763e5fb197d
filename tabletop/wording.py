"""The edge at which messages become words in JSON: every answer, socket and line of `--json` passes through here."""

import json
from functools import partial
from gettext import NullTranslations
from typing import Any

import msgspec

from referee.core.messages import ENGLISH, Message


def to_builtins(value: object, language: NullTranslations = ENGLISH) -> Any:
    """Return plain dicts, lists and values, with each `Message` as its sentence."""
    return msgspec.to_builtins(value, enc_hook=partial(_sentence, language))


def fields_of(holder: object, *names: str) -> dict[str, Any]:
    """Return a dict of these attributes, for JSON. Messages in it stay messages."""
    return {name: getattr(holder, name) for name in names}


def to_json(value: object, language: NullTranslations = ENGLISH) -> str:
    """Return JSON text, with each `Message` as its sentence. Dataclasses and structs need no converting first."""
    return json.dumps(value, default=partial(to_builtins, language=language))


def _sentence(language: NullTranslations, value: object) -> str:
    if not isinstance(value, Message):
        raise TypeError(f"{type(value).__name__} has no form in JSON")
    return value.in_words(language)


def counted(number: int, one: str, many: str = "") -> str:
    """Return a number with its English noun, for the terminal. What the dashboard shows is a `Plural`."""
    return f"{number} {one if number == 1 else many or one + 's'}"
