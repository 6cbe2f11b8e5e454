"""Serves the site through one slow link, which pages, workers and the service worker all share.

A browser's own throttling applies to each of those separately, and to some not at all.
"""

import threading
import time
from http import HTTPStatus
from io import BufferedIOBase

from agent_mechanics.site.server import SiteHandler

BYTES_PER_SECOND = 20_000_000 / 8
ROUND_TRIP_SECONDS = 0.040
_CHUNK = 16_384


class _Link:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._free_at = 0.0

    def send(self, stream: BufferedIOBase, body: bytes) -> None:
        for start in range(0, len(body), _CHUNK):
            chunk = body[start : start + _CHUNK]
            with self._lock:
                # The slack lets a late wake-up catch up, so that a busy CPU costs no bandwidth.
                begins = max(self._free_at, time.monotonic() - 0.005)
                self._free_at = arrives = begins + len(chunk) / BYTES_PER_SECOND
            time.sleep(max(0.0, arrives - time.monotonic()))
            stream.write(chunk)


class SlowHandler(SiteHandler):
    link = _Link()

    def _answer(self, status: HTTPStatus, headers: dict[str, str], body: bytes = b"") -> None:
        time.sleep(ROUND_TRIP_SECONDS)
        super()._answer(status, headers, body)

    def _write_body(self, body: bytes) -> None:
        self.link.send(self.wfile, body)
