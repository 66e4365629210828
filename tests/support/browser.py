"""A real Chromium that can reach nothing but this machine."""

import re
import shutil
from contextlib import contextmanager

from support import UnavailableError

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    # With the others alone, it still looks up its maker's autofill and update hosts.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    "--no-first-run",
]
ELSEWHERE = re.compile(r"^(https?|wss?)://(?!(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/|$))")


@contextmanager
def chromium():
    """The Chromium on the PATH, or else Playwright's own."""
    from playwright.sync_api import Error, sync_playwright

    installed = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=installed, args=FLAGS)
        except Error as error:
            raise UnavailableError(
                "Chromium did not start. Install it, or run `playwright install chromium`: "
                + error.message.splitlines()[0]
            ) from None
        with browser:
            yield browser


@contextmanager
def offline_page(browser):
    """A page whose requests to other machines are stopped, and fail the test at its end."""
    stopped = []

    def stop_request(route):
        stopped.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.route(ELSEWHERE, stop_request)
        # A routed socket reaches no server unless its handler connects it.
        context.route_web_socket(ELSEWHERE, lambda socket: stopped.append(socket.url))
        yield context.new_page()
    assert not stopped, f"the page tried to leave this machine: {stopped}"
