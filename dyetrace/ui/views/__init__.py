"""One module for each page. Its `show` draws it."""
