"""Opens one page of the app without a browser: page, store, and the name to open it on."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.app import open_page

page, store, name = sys.argv[1:]
opened = open_page(page, store, query={"name": name})
assert not opened.error, opened.error[0].value
