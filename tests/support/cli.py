"""Running the command line in this process."""

import json
from typing import NamedTuple

from dyetrace.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return json.loads(self.out)


def run(capsys, *arguments, status=0):
    """Run a command and require its exit status."""
    capsys.readouterr()
    code = 0
    try:
        main([str(argument) for argument in arguments])
    except SystemExit as exit:
        code = exit.code or 0
    result = Result(code, *capsys.readouterr())
    assert result.status == status, result.err
    return result
