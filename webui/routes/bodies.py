"""Reading a request's JSON."""

from typing import TypeVar

import msgspec
from flask import abort, request
from werkzeug.exceptions import BadRequest

from referee.core import limits

Body = TypeVar("Body", bound=msgspec.Struct)


def read_body(shape: type[Body]) -> Body:
    if (request.content_length or 0) > limits.JSON_BYTES:
        abort(400, f"The request is larger than {limits.JSON_BYTES:,} bytes.")
    try:
        return msgspec.json.decode(request.get_data() or b"{}", type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadRequest(f"The request cannot be read: {error}.") from error
