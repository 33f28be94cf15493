"""A stand-in webcam for tests and benchmarks: an MJPEG stream on loopback, which can misbehave as real ones do."""

import base64
import itertools
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self

import cv2

from companion.vision.seen import Picture


class Mode(Enum):
    NORMAL = auto()
    STALLED = auto()
    """Stays connected and sends no more frames."""
    DROPPED = auto()
    """Hangs up."""
    SILENT = auto()
    """Accepts a connection and never answers."""
    DAMAGED = auto()
    """Sends cut-off, scrambled and undecodable frames between the good ones."""
    BUSY = auto()
    WEB_PAGE = auto()


class Webcam(ThreadingHTTPServer):
    """Serves from `with` on. `show` and `mode` take effect at the next frame."""

    def __init__(self, *pictures: Picture, rate: float = 30, mode: Mode = Mode.NORMAL, login: str = "") -> None:
        super().__init__(("127.0.0.1", 0), _Viewer)
        self.rate, self.mode, self.login = rate, mode, login
        self.viewers: set[object] = set()
        self.requests = 0
        self.closing = threading.Event()
        self.show(*pictures)

    @property
    def url(self) -> str:
        return f"http://{self.login + '@' if self.login else ''}127.0.0.1:{self.server_port}/video"

    def show(self, *pictures: Picture) -> None:
        """Send these in turn, again and again."""
        self.jpegs: Iterator[bytes] = itertools.cycle([cv2.imencode(".jpg", one)[1].tobytes() for one in pictures])

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Viewer(BaseHTTPRequestHandler):
    server: Webcam

    def do_GET(self) -> None:
        webcam = self.server
        webcam.requests += 1
        webcam.viewers.add(self)
        with suppress(OSError):
            self._answer(webcam)
        webcam.viewers.discard(self)

    def _answer(self, webcam: Webcam) -> None:
        while webcam.mode is Mode.SILENT and not webcam.closing.wait(0.02):
            pass
        credentials = f"Basic {base64.b64encode(webcam.login.encode()).decode()}"
        if webcam.login and self.headers["Authorization"] != credentials:
            self._begin(HTTPStatus.UNAUTHORIZED, "WWW-Authenticate", 'Basic realm="webcam"')
        elif webcam.mode is Mode.BUSY:
            self._begin(HTTPStatus.SERVICE_UNAVAILABLE, "Content-Type", "text/plain")
        elif webcam.mode is Mode.WEB_PAGE:
            self._begin(HTTPStatus.OK, "Content-Type", "text/html")
            self.wfile.write(b"<html><body>Welcome to your camera</body></html>")
        elif webcam.mode is not Mode.DROPPED:
            self._begin(HTTPStatus.OK, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self._stream(webcam)

    def _begin(self, status: HTTPStatus, header: str, value: str) -> None:
        self.send_response(status)
        self.send_header(header, value)
        self.end_headers()

    def _stream(self, webcam: Webcam) -> None:
        due = time.monotonic()
        for count in itertools.count():
            due = max(due + 1 / webcam.rate, time.monotonic())
            if webcam.closing.wait(due - time.monotonic()) or webcam.mode is Mode.DROPPED:
                return
            if webcam.mode in (Mode.NORMAL, Mode.DAMAGED):
                jpeg = next(webcam.jpegs)
                if webcam.mode is Mode.DAMAGED:
                    jpeg = _damaged(jpeg, count)
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                self.wfile.write(head + jpeg + b"\r\n")

    def log_message(self, format: str, *args: object) -> None:
        """The default would print every request."""


def _damaged(jpeg: bytes, count: int) -> bytes:
    half = len(jpeg) // 2
    spoiled = {3: jpeg[:half], 7: jpeg[:half] + b"\xfe" * 200 + jpeg[half + 200 :], 11: b"\xff\xd8" + bytes(500)}
    return spoiled.get(count % 12, jpeg)
