"""Helpers for the tests. `conftest.py` offers the servers and the browser as fixtures."""


class UnavailableError(Exception):
    """A real part that a test needs is not on this machine. The message says how to get it."""
