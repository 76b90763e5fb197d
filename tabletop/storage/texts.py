"""JSON as people save it: in any Unicode encoding, and with the names of its fields in any letter case."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from referee.core.messages import Message

_Shape = TypeVar("_Shape")


class TextError(ValueError):
    """A text cannot be read. The message gives the cause, without the file's name."""


class _Versioned(msgspec.Struct):
    """The one field that every version of every file has."""

    version: int


def as_text(content: bytes) -> str:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeError:
        raise TextError(Message("it is not text in UTF-8 or UTF-16; save it as UTF-8")) from None
    if not text.strip():
        raise TextError(Message("it is empty"))
    return text


def from_json(text: str, shape: type[_Shape], dec_hook: Callable[[type, Any], object] | None = None) -> _Shape:
    try:
        return msgspec.convert(
            _respelt(msgspec.json.decode(text), _type_of(shape)), shape, str_keys=True, dec_hook=dec_hook
        )
    except (msgspec.DecodeError, UnicodeError) as error:
        raise TextError(str(error)) from error
    except RecursionError:
        raise TextError(Message("it is nested too deeply")) from None


def version_of(text: str) -> int:
    """Return a file's `version`, whatever else it holds."""
    return from_json(text, _Versioned).version


_type_of: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def _respelt(data: Any, shape: inspect.Type) -> Any:
    """Put the fields' names in lower case, or they would be passed over in silence. A mapping's keys stay."""
    if not isinstance(data, dict | list):
        return data
    kinds = shape.types if isinstance(shape, inspect.UnionType) else [shape]
    if isinstance(data, list):
        items = next((kind.item_type for kind in kinds if isinstance(kind, inspect.CollectionType)), None)
        return [_respelt(each, items) for each in data] if items else data
    records = [kind for kind in kinds if isinstance(kind, inspect.StructType | inspect.DataclassType)]
    if fields := {field.name: field.type for kind in records for field in kind.fields}:
        return {key.lower(): _respelt(each, fields.get(key.lower(), inspect.AnyType())) for key, each in data.items()}
    values = next((kind.value_type for kind in kinds if isinstance(kind, inspect.DictType)), None)
    return {key: _respelt(each, values) for key, each in data.items()} if values else data
