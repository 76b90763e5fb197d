"""Messages in stored JSON. Each stands as its English sentence, and the object's `messages` has its key by that."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from referee.core.messages import Message, Plural, verbatim

Stored = TypeVar("Stored", bound=msgspec.Struct)

# A stored key may come from a stranger's file, so it must not reach into an argument, or blow it up.
_SAFE_KEY = re.compile(r"([^{}]|\{\w+(:([a-z,]+|\.\df))?\}){0,400}")
_LONGEST_PART = 2000
_UNUSABLE = msgspec.DecodeError, LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError


class _Keys(msgspec.Struct):
    """The part of a stored object that is read first."""

    messages: dict[str, msgspec.Raw] = {}


def encode(stored: msgspec.Struct) -> str:
    """Return one line of JSON."""
    messages = {}

    def sentence(message: Message) -> str:
        words = str(message)
        if message.arguments != {"only": words}:
            messages[words] = message
        return words

    fields = msgspec.to_builtins(stored, enc_hook=sentence)
    return msgspec.json.encode({**fields, "messages": messages} if messages else fields, enc_hook=_as_data).decode()


def decode(text: str, shape: type[Stored]) -> Stored:
    """Return what `encode` wrote. Raises `msgspec.DecodeError`."""
    return msgspec.json.decode(text, type=shape, dec_hook=decoding_hook(text))


def decoding_hook(text: str) -> Callable[[type, Any], Message]:
    """Return the `dec_hook` with which msgspec reads the messages of this JSON."""
    try:
        keys = msgspec.json.decode(text, type=_Keys).messages
    except (msgspec.DecodeError, RecursionError):  # reading the rest of it says what is wrong
        keys = {}
    return lambda _, sentence: _message(sentence, bytes(keys.get(sentence, b"")))


def _as_data(part: object) -> object:
    return vars(part) if isinstance(part, Message) else str(part)


@lru_cache(maxsize=1024)  # a long game says the same few things over and over
def _message(sentence: str, stored: bytes) -> Message:
    """Return the message by its key. Without one that says the very same, the sentence stands as it is."""
    with suppress(*_UNUSABLE):
        if isinstance(message := _from_data(msgspec.json.decode(stored)), Message) and str(message) == sentence:
            return message
    return verbatim(msgspec.convert(sentence, str))


def _from_data(part: Any) -> Any:
    if isinstance(part, list):
        part = [_from_data(each) for each in part]
    elif isinstance(part, dict):
        keys = [part[name] for name in ("key", "many") if name in part]
        if not all(map(_SAFE_KEY.fullmatch, keys)):
            raise ValueError
        kind = Plural if "many" in part else Message
        part = kind(*keys, **{name: _from_data(each) for name, each in part["arguments"].items()})
    if len(str(part)) > _LONGEST_PART:
        raise ValueError
    return part
