"""Dated notes, as an erasure plan and a scoping session have them."""

from collections.abc import Callable

import streamlit as st

from dyetrace.ui import words
from dyetrace.ui.words import literal


def notes(written: list[dict[str, str]], add: Callable[[str], object] | None) -> None:
    """Each has `by`, `at` and `text`. Without `add`, they can only be read."""
    st.subheader("Notes", anchor=False)
    for note in written:
        with st.container(border=True, gap="xsmall"):
            st.caption(literal(f"{note['by']}, {note['at'][:16].replace('T', ' ')} UTC"))
            st.text(note["text"])
    if add is None:
        st.caption("This app is read-only.")
        return
    with st.form("note", clear_on_submit=True, border=False):
        text = st.text_area("A note", placeholder="Notes are stored: write no personal data.")
        if st.form_submit_button("Add the note"):
            with words.explained():
                add(text)
                words.done("Added the note.")
