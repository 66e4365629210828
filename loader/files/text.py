"""A file's bytes and text, plain or packed, within the limits."""

import gzip
import io
import re
import zipfile
import zlib
from pathlib import Path

from dyetrace.model import text
from dyetrace.model.errors import InputError

from . import limits

_CONTROL = re.compile(r"[\0-\x08\x0e-\x19]")
HEAD_BYTES = 1024


def read_head(path: Path, place: str) -> bytes:
    """A file's first bytes, as stored."""
    try:
        with path.open("rb") as file:
            return file.read(HEAD_BYTES)
    except OSError as error:
        raise InputError(f"{place}: {error.strerror}") from error


def read_bytes(path: Path, place: str) -> bytes:
    """A file's content, unpacked if it is gzipped."""
    try:
        check_size(path.stat().st_size, limits.MAX_FILE_BYTES, place, "a file")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{place}: {error.strerror}") from error
    return _gunzip(data, place) if data.startswith(b"\x1f\x8b") else data


def read_text(path: Path) -> str:
    return decode(read_bytes(path, str(path)), str(path))


def check_size(size: int, limit: int, place: str, what: str) -> None:
    if size > limit:
        raise InputError(f"{place}: larger than the limit of {limit // limits.MIB} MiB for {what}")


def check_growth(packed: int, unpacked: int, place: str) -> None:
    """Refuse a compression bomb."""
    check_size(unpacked, limits.MAX_FILE_BYTES, place, "an unpacked file")
    if unpacked > max(limits.ANY_RATIO_BYTES, packed * limits.MAX_PACKING_RATIO):
        raise InputError(
            f"{place}: unpacks to more than the limit of {limits.MAX_PACKING_RATIO} times its size"
        )


def open_zip(data: bytes, place: str) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise InputError(f"{place}: a damaged zip archive ({error})") from error
    if len(archive.infolist()) > limits.MAX_ARCHIVE_MEMBERS:
        raise InputError(f"{place}: more than the limit of {limits.MAX_ARCHIVE_MEMBERS:,} members")
    return archive


def read_member(archive: zipfile.ZipFile, name: str, place: str, limit: int, what: str) -> bytes:
    """`place` names the member."""
    member = archive.getinfo(name)
    check_size(member.file_size, limit, place, what)
    check_growth(member.compress_size, member.file_size, place)
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)  # the stated size may be a lie
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
        raise InputError(f"{place}: damaged or encrypted") from None


def _gunzip(data: bytes, place: str) -> bytes:
    packed, unpacked = io.BytesIO(data), io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=packed) as stream:
            while chunk := stream.read(4 * limits.MIB):
                unpacked.write(chunk)
                check_growth(packed.tell(), unpacked.tell(), place)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{place}: a damaged gzip file ({error})") from error
    return unpacked.getvalue()


def decode(data: bytes, place: str) -> str:
    """The text of an input file. One with a zero byte in it is damaged."""
    content = text.decode(data, place)
    if "\0" in content:
        line = content.count("\n", 0, content.index("\0")) + 1
        raise InputError(f"{place}, line {line}: a zero byte, so the file is damaged or not text")
    return content.removesuffix("\x1a")  # DOS tools end a file with Ctrl-Z


def is_binary(head: bytes) -> bool:
    """Judged by a file's first bytes. A stray control character does not stop it being text."""
    try:
        content = text.decode(head, "")
    except InputError:
        return True
    return len(_CONTROL.findall(content)) > len(content) / 32
