"""Reading a request's JSON, or its file."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from flask import abort, request

from referee.core import limits
from referee.core.messages import Message
from tabletop.capture.source_manager import PhotoError

Body = TypeVar("Body", bound=msgspec.Struct)
_Result = TypeVar("_Result")


class RequestBody(msgspec.Struct, forbid_unknown_fields=True):
    """A request's JSON, in which a misspelt field is refused."""


def read_body(shape: type[Body]) -> Body:
    """Return the request's JSON in that shape, or answer 400."""
    if (request.content_length or 0) > limits.JSON_BYTES:
        abort(400, Message("The request is larger than {most:,} bytes.", most=limits.JSON_BYTES))
    try:
        return msgspec.json.decode(request.get_data() or b"{}", type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        abort(400, Message("The request cannot be read: {cause}.", cause=error))


def read_file(field: str) -> tuple[str, bytes]:
    """Return the name and the content of the file in that form field, or answer 400."""
    upload = request.files.get(field) or abort(400, Message('Send the file as the form field "{field}".', field=field))
    return upload.filename or field, upload.read()


def take_photo(take: Callable[[str, bytes], _Result]) -> _Result:
    """Hand the form field `photo` to `take`, and answer 400 if that cannot read it."""
    name, content = read_file("photo")
    try:
        return take(name, content)
    except PhotoError as error:
        abort(400, Message("{file}: {cause}", file=name, cause=error))
