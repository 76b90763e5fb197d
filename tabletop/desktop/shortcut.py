"""A shortcut on the desktop. It starts tableref in a window of its own, and closing that window stops it.

pyshortcuts would bring pywin32 for these few lines.
"""

import os
import re
import shlex
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import platformdirs

from referee.core.messages import Message

_OURS = "# Made by tableref"
# The values come by the environment, so that no path needs quoting for PowerShell.
_POWERSHELL = (
    "$ErrorActionPreference = 'Stop'; $link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK_PATH); "
    "$link.TargetPath = $env:LINK_TARGET; $link.Arguments = $env:LINK_ARGUMENTS; "
    "$link.IconLocation = $env:LINK_ICON; $link.Save()"
)


class ShortcutError(Exception):
    """The shortcut could not be made. The message says why."""


def make_shortcut(data: Path) -> Path:
    """Return the new shortcut to this installation, with that data folder. Raises `ShortcutError`."""
    command = [sys.executable, "-P", "-m", "tableref", "--data", str(data.absolute())]
    make = {"win32": _windows_link, "darwin": _mac_script}.get(sys.platform, _desktop_entry)
    try:
        return make(platformdirs.user_desktop_path(), command)
    except subprocess.CalledProcessError as error:
        raise ShortcutError(Message("PowerShell could not make the shortcut.")) from error
    except OSError as error:
        raise ShortcutError(
            Message("The shortcut cannot be made: {path}: {cause}.", path=error.filename, cause=error.strerror)
        ) from error


def _windows_link(desktop: Path, command: list[str]) -> Path:
    path = desktop / "tableref.lnk"
    values = {
        "LINK_PATH": str(path),
        "LINK_TARGET": command[0],
        "LINK_ARGUMENTS": subprocess.list2cmdline(command[1:]),
        "LINK_ICON": str(files("tabletop.desktop") / "logo.ico"),
    }
    powershell = ["powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL]
    subprocess.run(powershell, env={**os.environ, **values}, capture_output=True, check=True)
    return path


def _mac_script(desktop: Path, command: list[str]) -> Path:
    """Write a script. Terminal runs it, so the camera's permission is Terminal's, as it was the first time."""
    return _write_launcher(desktop / "tableref.command", "#!/bin/sh", _OURS, f"exec {shlex.join(command)}")


def _desktop_entry(desktop: Path, command: list[str]) -> Path:
    """Write a desktop entry. It is in the applications' menu too, since some desktops show no icons."""
    quoted = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in command)
    lines = (
        "[Desktop Entry]",
        _OURS,
        "Type=Application",
        "Name=tableref",
        "Exec=" + " ".join(quoted).replace("\\", "\\\\").replace("%", "%%"),
        f"Icon={files('tabletop.desktop') / 'logo.png'}",
        "Terminal=true",
        "Categories=Game;",
    )
    in_menu = _write_launcher(platformdirs.user_data_path() / "applications" / "tableref.desktop", *lines)
    return _write_launcher(desktop / in_menu.name, *lines) if desktop.is_dir() else in_menu


def _write_launcher(path: Path, *lines: str) -> Path:
    if path.exists() and _OURS.encode() not in path.read_bytes():
        raise ShortcutError(Message("{path} is there already, and is not tableref's. Move it away.", path=path))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([*lines, ""]), encoding="utf-8")
    path.chmod(0o755)
    return path
