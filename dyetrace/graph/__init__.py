"""The one graph that all feeds merge into, as tables. Pure functions: no store, no files."""
