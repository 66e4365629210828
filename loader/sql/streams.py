"""Which stream a function's arguments or a table's options name."""

import re
from collections.abc import Iterator, Mapping

from dyetrace.model.kinds import READS_A_STREAM

READERS = re.compile(r"read(?:kafka|kinesis|pubsub|pulsar)$")
ENGINES = re.compile(
    r"(?i)(?:[\w.]*\.)?(?:upsert-)?(?:kafka|kinesis|msk|pulsar)(?:storagehandler)?"
)
_NAME_THEM = {"subscribe", "topic", "topics", "kafka.topic", "kafka_topic_list", "streamname"}
_PLAIN_NAMES = re.compile(r"[\w.-]+(?:\s*[,;]\s*[\w.-]+)*")


def described(options: Mapping[str, str]) -> Iterator[str]:
    """The detail of a break for each. Without a plain name, it may be any stream."""
    given = next((text for key, text in options.items() if key.lower() in _NAME_THEM), "")
    if _PLAIN_NAMES.fullmatch(given):
        yield from (f"{READS_A_STREAM}: {name}" for name in re.findall(r"[\w.-]+", given))
    else:
        yield READS_A_STREAM
