"""Addresses: one name for a file or a folder whichever tool wrote it, and never a secret."""

import posixpath
import re

from dyetrace.model import names
from dyetrace.model.facts import Ref

_ADDRESS = re.compile(r"(?:(?P<scheme>[A-Za-z][\w+-]+):(?://(?P<host>[^/]*))?)?(?P<path>.*)", re.S)
_SIGNATURE = re.compile(r"\?[^?/]*=.*", re.S)
_PASSWORD = re.compile(r"(?<=://)[^/:@]*:(?!\d+/)[^@]*@")
_ORACLE_PASSWORD = re.compile(r"(?<=:)[^/:@]+/[^@]*(?=@)")
_SECRET_WORD = (
    r"(?:pass(?:word|wd|phrase)?|pwd|secret|token|key|credentials?|sig(?:nature)?|auth|jwt)"
)
_SECRET_OPTION = re.compile(rf"(?<=[?&;#])[\w.:-]*{_SECRET_WORD}=[^&;]*[&;]?", re.I)
_SAME_SCHEME = {"gcs": "gs", "abfs": "abfss", "wasb": "wasbs"}
_CONTAINER_AT_ACCOUNT = frozenset({"abfss", "wasbs"})


def without_secrets(address: str) -> str:
    """The address as it was written, less any password, token or signature."""
    if address.lower().startswith("jdbc:oracle:"):
        address = _ORACLE_PASSWORD.sub("", address, count=1)
    if "://" not in address:
        return address
    return _SECRET_OPTION.sub("", _PASSWORD.sub("", address, count=1)).rstrip("?&;#")


def file_ref(address: str) -> Ref:
    """`s3a://key:secret@lake//raw/` is `s3://lake/raw`, and `./raw` is `file:///raw`."""
    found = _ADDRESS.fullmatch(without_secrets(_SIGNATURE.sub("", address)))
    assert found  # every part of the pattern is optional
    scheme = names.platform(found["scheme"] or "file")
    scheme = "s3" if scheme.startswith("s3-") else _SAME_SCHEME.get(scheme, scheme)  # Aurora's
    host = found["host"] or ""
    if scheme not in _CONTAINER_AT_ACCOUNT:
        host = host.rpartition("@")[2]
    steps = filter(None, posixpath.normpath(f"/{found['path']}").split("/"))
    return Ref(scheme, f"{scheme}://{'/'.join([host, *steps])}")
