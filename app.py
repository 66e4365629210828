"""`streamlit run app.py` opens the explorer on `DYETRACE_STORE`, or else on `.dyetrace`."""

from dyetrace.ui.shell import main

main()
