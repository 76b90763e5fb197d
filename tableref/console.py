"""The standard output and error streams."""

import io
import sys


def accept_any_text() -> None:
    """Make every name and symbol printable: files and pipes get UTF-8, and a terminal gets escapes for what it lacks.

    Windows would give a redirected stream its ANSI code page, and raise at the first character outside it.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
