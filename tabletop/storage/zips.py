"""ZIP files that come from elsewhere. They are read in memory, and never unpacked."""

import io
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from referee.core import limits
from tabletop.storage.texts import TextError, as_text

_DAMAGE = zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, RuntimeError, ValueError
_MOST_MEMBERS = 20_000
_UTF_8 = 0x800  # among a member's flags


class ZipError(Exception):
    """The message gives the cause, without the file's name."""


class ZipReader:
    """They are found beside the `index`, however the file was zipped again: in a folder, or on another system."""

    def __init__(self, content: bytes, noun: str, index: str, most_mb: int) -> None:
        self._noun, self._index, self._most_mb, self._left = noun, index, most_mb, most_mb * 1_000_000
        if len(content) > self._left:
            raise ZipError(f"the file is larger than {most_mb} MB")
        if not content.startswith(b"PK"):
            raise ZipError(f"it is not a tableref {noun}" if content else "the file is empty")
        if content.count(b"PK\1\2") > _MOST_MEMBERS:
            raise ZipError(f"it holds more than {_MOST_MEMBERS:,} files")
        with self._explained():
            self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._exact = self._archive.NameToInfo
        self._folded = {_folded(_name_of(info)): info for info in self._archive.infolist()}
        if not (indexes := [name for name in self._folded if name.rpartition("/")[2] == index]):
            raise ZipError(f"it is not a tableref {noun}")
        self._folder = min(indexes, key=len).removesuffix(index)

    def __contains__(self, name: str) -> bool:
        return self._find(name) is not None

    def index(self) -> str:
        try:
            return as_text(self.read(self._index, limits.SETTINGS_MB))
        except TextError as error:
            raise ZipError(f"its {self._index} cannot be read: {error}") from error

    def read(self, name: str, most_mb: int | None = None) -> bytes:
        """No more than it says that it holds."""
        if (info := self._find(name)) is None:
            raise ZipError(f'the {self._noun} is damaged: "{name}" is missing')
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ZipError(f'"{name}" is packed in an unusual way; zip it again with the default settings')
        if most_mb and info.file_size > most_mb * 1_000_000:
            raise ZipError(f"its {name} is larger than {most_mb} MB")
        if info.file_size > self._left:
            raise ZipError(f"unpacked, it is larger than {self._most_mb} MB")
        self._left -= 0 if most_mb else info.file_size
        with self._explained(), self._archive.open(info) as member:
            return member.read(info.file_size + 1)

    def _find(self, name: str) -> zipfile.ZipInfo | None:
        return self._exact.get(self._folder + name) or self._folded.get(self._folder + _folded(name))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise ZipError(f"the {self._noun} is damaged or cut off ({error})") from error


def _name_of(info: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8, and does not say so."""
    try:
        return info.filename if info.flag_bits & _UTF_8 else info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").casefold()
