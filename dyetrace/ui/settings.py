"""How the app was started. It comes by the environment, so `streamlit run` can say it too."""

import ipaddress
import os
from typing import NamedTuple, Self

_YES = ("1", "true", "yes", "on")


class Settings(NamedTuple):
    store: str | None = None
    policy: str | None = None
    read_only: bool = False
    allow_anonymous: bool = False
    token: str = ""
    users: tuple[str, ...] = ()
    """The email addresses that may sign in by OIDC. `@example.com` stands for a whole domain."""

    @classmethod
    def from_environment(cls) -> Self:
        def read(name: str) -> str:
            return os.environ.get(f"DYETRACE_{name}", "").strip()

        return cls(
            store=read("STORE") or None,
            policy=read("POLICY") or None,
            read_only=read("READ_ONLY").lower() in _YES,
            allow_anonymous=read("ALLOW_ANONYMOUS").lower() in _YES,
            token=read("TOKEN"),
            users=tuple(read("USERS").lower().replace(",", " ").split()),
        )


def is_loopback(host: str | None) -> bool:
    """An address that is not set means every interface."""
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False
