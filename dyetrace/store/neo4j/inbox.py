"""The inbox in Neo4j: a node for each message, outside the head's care."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from dyetrace.store.inbox import Inbox
from dyetrace.store.neo4j.server import Server, text


class Neo4jInbox(Inbox):
    def __init__(self, server: Server, set_up: Callable[[], None]) -> None:
        self._server = server
        self._set_up: Callable[[], None] | None = set_up

    def numbers(self) -> list[int]:
        return sorted(self._server.run("inbox_numbers")[0]["numbers"])

    @contextmanager
    def turn(self) -> Iterator[None]:
        if self._set_up:
            self._set_up()  # without its constraint, two senders could each make a lock
            self._set_up = None
        with self._server.transaction() as lock:
            lock.run(text("inbox_lock")).consume()
            yield

    def remove(self, numbers: Sequence[int]) -> None:
        with self.turn():  # two transactions that delete the same nodes could deadlock
            self._server.run("inbox_remove", numbers=list(numbers))

    def _get(self, numbers: Sequence[int]) -> dict[int, bytes]:
        found = self._server.run("inbox_messages", numbers=list(numbers))
        return {each["number"]: each["data"] for each in found if each["data"] is not None}

    def _put(self, number: int, message: bytes) -> None:
        self._server.run("inbox_add", number=number, data=message)
