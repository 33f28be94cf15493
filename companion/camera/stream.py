"""A phone or a network camera, by its address."""

import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from threading import Event
from urllib.parse import unquote_to_bytes, urlsplit

import cv2

from companion.camera.capture import read_until_lost
from companion.camera.frames import Kind, Picture
from companion.camera.trouble import Fault, Trouble, frozen, unplugged
from companion.game.text import plain_text
from companion.passwords import HIDDEN, escape_password, lacks_password, without_passwords

OPEN_SECONDS = 5.0
READ_SECONDS = 3.0
_ASK_SECONDS = 2.0
_BUSY = (HTTPStatus.CONFLICT, HTTPStatus.LOCKED, HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


@dataclass(frozen=True, repr=False)
class Stream:
    address: str
    kind = Kind.STREAM

    def __repr__(self) -> str:
        return f"Stream({self.label!r})"

    @property
    def label(self) -> str:
        return plain_text(without_passwords(self.address))

    @property
    def lacks_password(self) -> bool:
        return lacks_password(self.address)

    def pictures(self, stopping: Event) -> Iterator[Picture]:
        if self.lacks_password:
            problem = f"{self.label} needs its password, which is never saved."
            raise Trouble(Fault.FORBIDDEN, problem, "Choose it as the camera again, and type it.", may_pass=False)
        # Time-outs count only when the constructor gets them. More decoding threads would each hold a frame back.
        settings = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: round(OPEN_SECONDS * 1000),
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: round(READ_SECONDS * 1000),
            cv2.CAP_PROP_N_THREADS: 1,
        }
        began = time.monotonic()
        flat = [number for setting in settings.items() for number in setting]
        capture = cv2.VideoCapture(escape_password(self.address), cv2.CAP_FFMPEG, flat)
        last_frame = None
        try:
            if capture.isOpened():
                for picture in read_until_lost(capture, stopping):
                    last_frame = time.monotonic()
                    yield picture
        finally:
            capture.release()
        if stopping.is_set():
            return
        if last_frame is not None:
            raise frozen(self.label) if time.monotonic() - last_frame >= READ_SECONDS else unplugged(self.label)
        raise self._no_answer() if time.monotonic() - began >= OPEN_SECONDS else self._why_shut()

    def _no_answer(self) -> Trouble:
        return Trouble(
            Fault.MISSING,
            f"No picture comes from {self.label}.",
            "Check the address, that the stream is started, and that both are on the same Wi-Fi.",
        )

    def _why_shut(self) -> Trouble:
        status = self._http_status()
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            # Cameras lock an account after a few wrong passwords, so this is not tried again unasked.
            how = "Check the name and password. They go before the host: http://NAME:PASSWORD@HOST/video."
            return Trouble(Fault.FORBIDDEN, f"{self.label} did not let this program in.", how, may_pass=False)
        if status in _BUSY:
            return Trouble(Fault.BUSY, f"{self.label} is busy.", "Close any browser tab or app that is showing it.")
        if status is None and HIDDEN in self.label and not self.address.startswith("http"):
            how = "Check that it is on, and its address, name and password."
            return Trouble(Fault.MISSING, f"No picture comes from {self.label}.", how, may_pass=False)
        if status is None:
            return self._no_answer()
        how = "Use the address of the video itself. With phone apps it often ends in /video."
        return Trouble(Fault.UNREADABLE, f"{self.label} answers, but not with video.", how)

    def _http_status(self) -> int | None:
        """OpenCV does not say why a stream stayed shut, so ask the same address once more."""
        try:
            url = urlsplit(escape_password(self.address))
            connect = {"http": HTTPConnection, "https": HTTPSConnection}.get(url.scheme)
            if connect is None or not url.hostname:
                return None
            headers: dict[str, str] = {}
            while True:
                with closing(connect(url.hostname, url.port, timeout=_ASK_SECONDS)) as connection:
                    connection.request("GET", f"{url.path or '/'}?{url.query}".removesuffix("?"), headers=headers)
                    with connection.getresponse() as response:
                        status, challenge = int(response.status), response.getheader("WWW-Authenticate", "")
                # As with OpenCV, the password goes only to a camera that asks for it.
                if headers or url.username is None or not challenge.lower().startswith("basic"):
                    return status
                login = unquote_to_bytes(f"{url.username}:{url.password or ''}")
                headers["Authorization"] = f"Basic {b64encode(login).decode()}"
        except (OSError, ValueError, HTTPException):
            return None
