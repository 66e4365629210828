"""Looking into a database for what lineage cannot see."""

import pandas as pd

from dyetrace import names
from dyetrace.estate.core import Core
from dyetrace.estate.loading import put_reading
from dyetrace.progress import Progress, silent
from dyetrace.store.record import Draft


class Scanning(Core):
    def scan(
        self,
        url: str,
        *,
        sample: int = 1000,
        seconds: float = 60,
        min_group: int | None = None,
        progress: Progress = silent,
    ) -> pd.DataFrame:
        """Sample each column of the database at a SQLAlchemy URL. Rows hold counts, never values.

        What lineage `missed` is kept as trail breaks in the summary's `feed`, until the next scan
        of that database. Nothing is tagged: accept a suggestion with `tag`, by its `name`.
        `min_group` is by default the policy's `min_group_size`.
        """
        from dyetrace import readers
        from dyetrace.analysis.suggestions import Known
        from dyetrace.scan import Found, scan

        platform = names.platform(url.partition(":")[0].partition("+")[0])
        known = self._ask(lambda view: Known(view.record, view.vocabulary, view.audit, platform))
        if min_group is None:
            min_group = self._current_policy().min_group_size
        findings = scan(
            url, known.hints, sample=sample, seconds=seconds, min_group=min_group, progress=progress
        )
        address = readers.feed_name(url.strip())
        feed = f"scan:{address}"
        warnings = []
        if unread := sum(found.finding == Found.NOT_SCANNED for found in findings):
            warnings.append(f"Places not scanned in full: {unread:,}. They may hold anything.")

        def edit(draft: Draft) -> None:
            reading = readers.Context()
            reading.facts.extend(known.facts(findings))
            put_reading(draft, feed, [address], reading)
            self._merge(draft)

        if self._read_only:
            warnings.append("The estate is open read-only, so the suggestions were not kept.")
        else:
            self._edit(edit, progress)
        rows = known.rows(findings)
        rows.attrs["summary"] = {"feed": None if self._read_only else feed, "warnings": warnings}
        return rows
