"""What `dyetrace app` has Streamlit run. An installed wheel has no app.py."""

from dyetrace.ui.shell import main

main()
