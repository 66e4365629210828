"""Scoping a breach, at once or in a saved session."""

from collections.abc import Collection
from typing import Any

import pandas as pd

from dyetrace.analysis.breach import Assessment, assess, sessions, summary
from dyetrace.analysis.breach.scope import Scope, Time, checked, moment
from dyetrace.errors import InputError
from dyetrace.estate.core import Core, View
from dyetrace.stamps import stamp
from dyetrace.store.record import Draft

Principals = str | Collection[str] | None


class Breaching(Core):
    def breach(
        self,
        *names: str,
        principal: Principals = None,
        since: Time = None,
        until: Time = None,
        dialect: str | None = None,
    ) -> pd.DataFrame:
        """A row for each compromised column and each source of sensitive data that is in it.

        Compromised are the named assets and columns, and all that `principal` read from `since`
        to `until`. Times are UTC unless they name a zone, and a bare date is its whole day.

        The summary has `scope`, `tags`, `regulations`, `exposures`, `owners`, `reads`,
        `copies_out`, `onward_copies`, `trail_breaks` and `count_queries`. Those are written for
        `dialect`, or else for each asset's platform.
        """
        scope = Scope.of(names, principal, since, until)
        return summary.answer(self._ask(lambda view: _assess(view, scope, dialect)))

    def breach_report(
        self,
        *names: str,
        principal: Principals = None,
        since: Time = None,
        until: Time = None,
        dialect: str | None = None,
        session: str | None = None,
        aware_at: Time = None,
        format: str = "md",
    ) -> str:
        """A report along GDPR Art. 33(3), as `md` or `html`, of a scope or of a saved `session`.

        The 72 hours run from `aware_at`. Without it the deadline is left blank.
        """
        from dyetrace.reports.breach import render

        scope = Scope.of(names, principal, since, until)
        aware = moment(aware_at, "the time of becoming aware")
        if session is None:
            return render(self._ask(lambda view: _assess(view, scope, dialect)), format, aware)
        if any(scope):
            raise InputError("A session has its own scope. Widen it with `save_session`.")
        saved = self._ask(lambda view: sessions.find(view.record, session))
        return render(sessions.as_it_stood(saved), format, aware, sessions.history(saved))

    def sessions(self) -> pd.DataFrame:
        """The saved scoping sessions, the latest first."""
        return self._ask(lambda view: sessions.listing(view.record))

    def session(self, name: str) -> pd.DataFrame:
        """A session's findings as they stood, each with `found_at`.

        The summary is that of `breach`, with `session`, `opened`, `notes` and its past `scopes`.
        """
        return _reopened(self._ask(lambda view: sessions.find(view.record, name)))

    def save_session(
        self,
        name: str,
        *names: str,
        principal: Principals = None,
        since: Time = None,
        until: Time = None,
        dialect: str | None = None,
        note: str | None = None,
        by: str | None = None,
    ) -> pd.DataFrame:
        """Start a session, widen its scope, or add a note. Returns it as `session` does.

        Giving any scope adds today's findings to the saved ones. Nothing is ever taken away.
        """
        more, entry = Scope.of(names, principal, since, until), sessions.entry(name)
        if note is not None and not note.strip():
            raise InputError("A note cannot be empty.")

        def edit(draft: Draft, view: View) -> dict[str, Any]:
            is_new = (more.names or more.principals) and not draft.get(entry)
            saved = sessions.opened(name, stamp(by)) if is_new else sessions.find(draft, name)
            if any(more):
                scope = checked(view.record, more)
                if not is_new:
                    scope = Scope.from_json(saved["about"]["scope"]).widened(scope)
                today = assess(view.record, view.vocabulary, scope, dialect)
                saved = sessions.with_findings(saved, today, stamp(by))
            if note:
                saved["notes"].append(stamp(by) | {"text": note.strip()})
            draft.put_document(entry, saved)
            return saved

        return _reopened(self._change(edit))

    def compare_session(self, name: str) -> pd.DataFrame:
        """A session's findings beside today's: `change` is new, changed, gone or same."""

        def answer(view: View) -> pd.DataFrame:
            saved = sessions.find(view.record, name)
            today = assess(view.record, view.vocabulary, Scope.from_json(saved["about"]["scope"]))
            rows = sessions.compared(saved, today)
            rows.attrs = summary.answer(today, **sessions.history(saved)).attrs
            return rows

        return self._ask(answer)


def _assess(view: View, scope: Scope, dialect: str | None) -> Assessment:
    if not scope.names and not scope.principals:
        raise InputError("Name the compromised assets or columns, or a principal.")
    return assess(view.record, view.vocabulary, checked(view.record, scope), dialect)


def _reopened(saved: sessions.Session) -> pd.DataFrame:
    return summary.answer(sessions.as_it_stood(saved), **sessions.history(saved))
