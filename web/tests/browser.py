"""The built page, served on loopback and opened in headless Chromium."""

import base64
import json
import shutil
import threading
import zlib
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

from web.tests.agreement import DIST

PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# No name but loopback's resolves, so nothing that Chromium does in the background can leave the machine.
_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
]


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # so that only the service worker can keep a file
        super().end_headers()


@contextmanager
def served():
    """The address of the page, which is in a folder of the site."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=DIST.parent)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/dist/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)


def link(question):
    """The fragment that holds a question, as docs/web.md defines it."""
    text = base64.urlsafe_b64encode(json.dumps(question).encode()).rstrip(b"=")
    return f"#1.{text.decode()}.{zlib.adler32(text):x}"
