"""The pages' scripts, style sheets and drawings, held in memory.

A page asks for about a hundred of them, and each would take Flask several times as long. Their addresses hold a hash
of them all, so that a browser may keep them and yet never mixes two versions.
"""

import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from starlette.responses import Response

_FOLDER = Path(__file__).parent / "static"
# Windows' registry, which `mimetypes` reads, may say otherwise, and browsers then refuse them.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_KEPT = {"Cache-Control": "private, max-age=31536000, immutable"}


@cache
def _contents() -> dict[Path, bytes]:
    paths = sorted(path for path in _FOLDER.rglob("*") if path.suffix in _MEDIA_TYPES)
    return {path.relative_to(_FOLDER): path.read_bytes() for path in paths}


@cache
def static_url_path() -> str:
    return f"/static/{hashlib.sha256(b''.join(_contents().values())).hexdigest()[:8]}"


def static_responses(headers: Mapping[str, str]) -> dict[str, Response]:
    """Return each file's response, by its path in an address."""
    return {
        f"{static_url_path()}/{path.as_posix()}": Response(
            content, 200, {**headers, **_KEPT}, _MEDIA_TYPES[path.suffix]
        )
        for path, content in _contents().items()
    }
