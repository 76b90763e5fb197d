"""Reading a request's JSON."""

from typing import TypeVar

import msgspec
from flask import abort, request

from referee.core import limits
from referee.core.messages import Message

Body = TypeVar("Body", bound=msgspec.Struct)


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
