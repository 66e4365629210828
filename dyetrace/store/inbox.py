"""Where small messages wait, durably, for a writer to take them into the record.

A write can hold a store for minutes, and a sender cannot wait so long. So the inbox stands beside
the record, with a lock of its own.
"""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path


class Inbox(ABC):
    @abstractmethod
    def numbers(self) -> list[int]:
        """Those of the waiting messages, oldest first."""

    def messages(self) -> dict[int, bytes]:
        """The waiting messages, oldest first, with none missing between them."""
        while True:
            numbers = self.numbers()
            found = self._get(numbers)
            if len(found) == len(numbers):  # or else some were being removed
                return {number: found[number] for number in numbers}

    @abstractmethod
    def turn(self) -> AbstractContextManager[object]:
        """Keep other senders out. This never waits for a writer of the record."""

    def add(self, message: bytes, after: int) -> int:
        """Keep a message during a `turn`, and return its number, which is past `after`."""
        # Taken from the clock, so that an emptied inbox does not give a number out again.
        number = max(time.time_ns(), after + 1)
        self._put(number, message)
        return number

    @abstractmethod
    def remove(self, numbers: Sequence[int]) -> None:
        """Oldest first. Those that are gone already are passed over."""

    @abstractmethod
    def _get(self, numbers: Sequence[int]) -> dict[int, bytes]: ...

    @abstractmethod
    def _put(self, number: int, message: bytes) -> None: ...


class FolderInbox(Inbox):
    """A file for each message, named by its number."""

    def __init__(self, folder: Path, explained: Callable[[], AbstractContextManager[None]]) -> None:
        self._folder = folder
        self._explained = explained

    def numbers(self) -> list[int]:
        with self._explained():
            paths = self._folder.iterdir() if self._folder.is_dir() else ()
            return sorted(int(path.name) for path in paths if path.name.isdecimal())

    @contextmanager
    def turn(self) -> Iterator[None]:
        from filelock import FileLock

        with self._explained():
            if not self._folder.is_dir():
                self._folder.mkdir(parents=True, exist_ok=True)
                _sync(self._folder.parent)
            with FileLock(self._folder / "lock"):
                yield

    def remove(self, numbers: Sequence[int]) -> None:
        with self._explained():
            for number in numbers:
                (self._folder / str(number)).unlink(missing_ok=True)

    def _get(self, numbers: Sequence[int]) -> dict[int, bytes]:
        found = {}
        with self._explained():
            for number in numbers:
                with suppress(FileNotFoundError):
                    found[number] = (self._folder / str(number)).read_bytes()
        return found

    def _put(self, number: int, message: bytes) -> None:
        partial = self._folder / "partial"
        with partial.open("wb") as file:
            file.write(message)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(self._folder / str(number))
        _sync(self._folder)


def _sync(folder: Path) -> None:
    """Make a folder's list of files durable. Windows cannot open a folder, and has no need to."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
