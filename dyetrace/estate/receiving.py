"""Receiving OpenLineage events as they happen."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

from dyetrace.errors import InputError
from dyetrace.estate.core import Core, T, View
from dyetrace.estate.loading import put_reading
from dyetrace.store.record import Draft

if TYPE_CHECKING:
    from dyetrace.deliveries import Receiver

# Other senders wait while these are read.
_EVENTS_PER_TURN = 50


class Receiving(Core):
    def receive(self, events: Iterable[object]) -> pd.DataFrame:
        """Add parsed OpenLineage events to the feed `openlineage`. Returns the refused ones.

        The rows have an `index` and a `reason`. All other events are durable on return, and are in
        the next answer of any process. The graph is not rebuilt until an answer needs it.
        """
        from dyetrace import readers

        self._require_writable()
        given = list(events)
        refused = {i: why for i, event in enumerate(given) if (why := readers.event_problem(event))}
        valid = [index for index in range(len(given)) if index not in refused]
        warnings: list[str] = []

        def deliver(indices: list[int]) -> None:
            try:
                warnings.extend(self._receiver.deliver([given[index] for index in indices]))
            except InputError as error:
                if len(indices) == 1:
                    refused[indices[0]] = str(error)
                else:  # find the event that cannot be read, and keep the others
                    for index in indices:
                        deliver([index])

        for start in range(0, len(valid), _EVENTS_PER_TURN):
            deliver(valid[start : start + _EVENTS_PER_TURN])
        rows = pd.DataFrame(sorted(refused.items()), columns=["index", "reason"])
        rows.attrs["summary"] = {"received": len(given), "warnings": warnings}
        return rows

    def ping(self) -> None:
        """Raise a StoreError unless the store can be read. It does no other work."""
        self._store.read(lambda snapshot: None)

    @cached_property
    def _receiver(self) -> "Receiver":
        from dyetrace.deliveries import Receiver

        return Receiver(self._store)

    def _ask(self, question: Callable[[View], T]) -> T:
        self._catch_up()
        return super()._ask(question)

    def _catch_up(self) -> None:
        """Wait for the events that have come so far, and no later ones: a stream has no end."""
        if awaited := self._store.inbox.numbers():
            taken = self._write(lambda draft: self._take_in(draft, awaited[-1]))
            # If the process dies before this, the next one takes them in again, to no effect.
            self._store.inbox.remove(taken)

    def _take_in(self, draft: Draft, last_awaited: int) -> list[int]:
        from dyetrace import readers
        from dyetrace.deliveries import FEED, Delivery

        messages = self._store.inbox.messages()
        if last_awaited not in messages:  # the writer ahead of this one took it
            return []
        delivery = Delivery.decode(messages.values())
        facts = draft.facts(FEED)  # so that nothing loaded under this name is replaced
        facts.extend(delivery.facts)
        reading = readers.Context(facts=facts, memo=delivery.applied_to(draft.memo(FEED)))
        put_reading(draft, FEED, draft.feeds.get(FEED, {}).get("paths", []), reading)
        self._merge(draft)
        return list(messages)
