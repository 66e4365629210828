"""`Estate`: the one door to dyetrace. The CLI, the app and the servers all call its methods."""

from dyetrace.estate.auditing import Auditing
from dyetrace.estate.backups import Backups
from dyetrace.estate.breaching import Breaching
from dyetrace.estate.describing import Describing
from dyetrace.estate.erasing import Erasing
from dyetrace.estate.evidence import Evidence
from dyetrace.estate.exporting import Exporting
from dyetrace.estate.fixing import Fixing
from dyetrace.estate.gating import Gating
from dyetrace.estate.loading import Loading
from dyetrace.estate.querying import Querying
from dyetrace.estate.receiving import Receiving
from dyetrace.estate.scanning import Scanning
from dyetrace.estate.tagging import Tagging


class Estate(
    Loading,
    Auditing,
    Tagging,
    Describing,
    Gating,
    Evidence,
    Fixing,
    Erasing,
    Breaching,
    Scanning,
    Querying,
    Exporting,
    Backups,
    Receiving,
):
    """A store, read under a policy. Get one from `dyetrace.open`.

    Answers are DataFrames. Those that follow lineage say what limits them in
    `frame.attrs["summary"]`. One Estate may be used from several threads.
    """
