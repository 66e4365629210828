from pathlib import Path

import pytest

from dyetrace.policy import load_policy


@pytest.fixture
def policy_of():
    """Read text or bytes as the working folder's policy."""

    def read(content):
        Path("dyetrace.yml").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_policy(None)

    return read
