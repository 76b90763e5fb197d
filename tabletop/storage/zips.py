"""ZIP files. They are made and read in memory, and never unpacked."""

import io
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from referee.core import limits
from referee.core.messages import Message
from tabletop.storage.texts import TextError, as_text, version_of

_DAMAGE = zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, RuntimeError, ValueError
_MOST_MEMBERS = 20_000
_UTF_8 = 0x800  # among a member's flags


class ZipError(Exception):
    """A ZIP file cannot be read. The message gives the cause, without the file's name."""


def zipped(members: Mapping[str, bytes | None]) -> bytes:
    """Return a ZIP file of the members that have content. Only JSON is compressed, since pictures are already."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            if member:
                archive.writestr(name, member, zipfile.ZIP_DEFLATED if ".json" in name else zipfile.ZIP_STORED)
    return content.getvalue()


class ZipReader:
    """Reads the members beside the `index`, however the file was zipped again: in a folder, or on another system.

    `kind` is what the file is called in errors, such as "deck". With no `index`, it reads every member. Each method
    raises `ZipError`.
    """

    def __init__(self, content: bytes, kind: Message, index: str, most_mb: int) -> None:
        self._kind = kind
        self._index = index
        self._most_mb = most_mb
        self._bytes_left = most_mb * 1_000_000
        foreign = ZipError(Message("it is not a tableref {kind}", kind=kind))
        if len(content) > self._bytes_left:
            raise ZipError(Message("the file is larger than {mb} MB", mb=most_mb))
        if not content.startswith(b"PK"):
            raise foreign if content else ZipError(Message("the file is empty"))
        if content.count(b"PK\1\2") > _MOST_MEMBERS:
            raise ZipError(Message("it holds more than {most:,} files", most=_MOST_MEMBERS))
        with self._explained():
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._folded = {_folded(_name_of(info)): info for info in self._archive.infolist()}
        if not (indexes := [name for name in self._folded if name.rpartition("/")[2] == index] if index else [""]):
            raise foreign
        self._folder = min(indexes, key=len).removesuffix(index)

    @property
    def names(self) -> list[str]:
        """Of all members, less the hidden ones that macOS adds."""
        return [name for name in self._folded if not name.rpartition("/")[2].startswith(".")]

    def index(self, newest: int) -> str:
        """Return the index, unless its version is beyond the `newest`. Raises `TextError` too, if it has none."""
        try:
            text = as_text(self.read(self._index, limits.SETTINGS_MB))
        except TextError as error:
            raise ZipError(Message("its {name} cannot be read: {cause}", name=self._index, cause=error)) from error
        if (version := version_of(text)) > newest:
            said = Message(
                "it is from a newer tableref ({kind} format {version}); update tableref to open it",
                kind=self._kind,
                version=version,
            )
            raise ZipError(said)
        return text

    def find(self, name: str) -> zipfile.ZipInfo | None:
        return self._archive.NameToInfo.get(self._folder + name) or self._folded.get(self._folder + _folded(name))

    def read(self, name: str, most_mb: int | None = None) -> bytes:
        """Return a member, but no more of it than it says that it holds."""
        if (info := self.find(name)) is None:
            raise ZipError(Message('the {kind} is damaged: "{name}" is missing', kind=self._kind, name=name))
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ZipError(
                Message('"{name}" is packed in an unusual way; zip it again with the default settings', name=name)
            )
        if most_mb and info.file_size > most_mb * 1_000_000:
            raise ZipError(Message("its {name} is larger than {mb} MB", name=name, mb=most_mb))
        if info.file_size > self._bytes_left:
            raise ZipError(Message("unpacked, it is larger than {mb} MB", mb=self._most_mb))
        self._bytes_left -= 0 if most_mb else info.file_size
        with self._explained(), self._archive.open(info) as member:
            return member.read(info.file_size + 1)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise ZipError(
                Message("the {kind} is damaged or cut off ({cause})", kind=self._kind, cause=error)
            ) from error


def _name_of(info: zipfile.ZipInfo) -> str:
    """Return a member's true name. macOS writes it in UTF-8, and does not say so."""
    if not info.flag_bits & _UTF_8:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").casefold()
