"""A phone or a network camera, by its address."""

import socket
import ssl
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from threading import Event
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import quote, unquote, urlsplit

import cv2

from companion.camera.capture import has_backend, read_until_lost
from companion.camera.frames import Kind, Picture, is_wanted
from companion.camera.mjpeg import Splitter
from companion.camera.trouble import Fault, Trouble, frozen, unplugged
from companion.game.text import plain_text
from companion.passwords import HIDDEN, escape_password, lacks_password, without_passwords

OPEN_SECONDS = 5.0
READ_SECONDS = 3.0
_AT_ONCE_SECONDS = 0.5
_CHUNK_BYTES = 1 << 22
_BUSY = (HTTPStatus.CONFLICT, HTTPStatus.LOCKED, HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
_TLS_PORTS = {"rtsps": 322, "rtmps": 443}
_USE_MJPEG = "Use the camera's MJPEG address, which starts with http:// and often ends in /video."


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

    @property
    def _scheme(self) -> str:
        return self.address.partition(":")[0]

    def pictures(self, stopping: Event) -> Iterator[Picture]:
        if self.lacks_password:
            problem = f"{self.label} needs its password, which is never saved."
            raise Trouble(Fault.FORBIDDEN, problem, "Choose it as the camera again, and type it.", may_pass=False)
        over_http = self._scheme in ("http", "https")
        if over_http:
            yield from self._mjpeg(stopping)
        if stopping.is_set():
            return
        if not has_backend(cv2.CAP_FFMPEG):
            problem = f"{self.label} is not MJPEG, and this computer's OpenCV has no FFmpeg to read other video."
            raise Trouble(Fault.UNREADABLE, problem, _USE_MJPEG, may_pass=over_http)
        took = yield from self._through_ffmpeg(stopping)
        if not stopping.is_set():
            raise self._not_video() if over_http and took < OPEN_SECONDS else self._why_shut(took)

    def _mjpeg(self, stopping: Event) -> Iterator[Picture]:
        """Returns only when it is stopped, or the answer is some other kind of video."""
        splitter, shown = Splitter(), False
        try:
            with self._opened() as answer:
                kind, chunk = answer.headers.get_content_type(), answer.read1(_CHUNK_BYTES)
                if not (kind.startswith("multipart/") or chunk.startswith((b"--", b"\r\n--", b"\xff\xd8"))):
                    if kind == "text/html":
                        raise self._not_video()
                    return
                last_frame = time.monotonic()
                while chunk and not stopping.is_set() and time.monotonic() - last_frame < OPEN_SECONDS:
                    # Of several that have piled up, only the newest is worth decoding.
                    jpegs = splitter.add(chunk)
                    pictures = (jpeg.decoded() for jpeg in (jpegs[::-1] if jpegs and is_wanted(stopping) else ()))
                    if (picture := next((one for one in pictures if one is not None), None)) is not None:
                        shown, last_frame = True, time.monotonic()
                        yield picture
                    chunk = answer.read1(_CHUNK_BYTES)
        except HTTPError as refused:
            with suppress(AttributeError, KeyError):  # The one for a wrong digest has nothing to close.
                refused.close()
            raise self._refused(refused.code) from None
        except (OSError, HTTPException, ValueError) as error:
            cause = error.reason if isinstance(error, URLError) else error
            if not shown:
                raise self._tls_trouble(cause) or self._no_answer() from None
            raise frozen(self.label) if isinstance(cause, TimeoutError) else unplugged(self.label) from None
        if shown and not stopping.is_set():
            raise frozen(self.label) if chunk else unplugged(self.label)

    def _opened(self) -> HTTPResponse:
        url = urlsplit(escape_password(self.address))
        host, path = url.netloc.rpartition("@")[2], f"{url.path or '/'}?{url.query}".removesuffix("?")
        # No proxy is asked, so that the pictures stay on the home network.
        handlers: list[request.BaseHandler] = [
            request.HTTPHandler(),
            request.HTTPSHandler(),
            request.UnknownHandler(),
            request.HTTPRedirectHandler(),
            request.HTTPDefaultErrorHandler(),
            request.HTTPErrorProcessor(),
        ]
        if url.username is not None:  # The password goes only to this host, and only if it asks.
            login = request.HTTPPasswordMgrWithDefaultRealm()
            login.add_password(None, f"{url.scheme}://{host}/", unquote(url.username), unquote(url.password or ""))
            digest = request.HTTPDigestAuthHandler(login)
            digest.retried = 5  # type: ignore[attr-defined]  # It would try a wrong one six times.
            handlers += [digest, request.HTTPBasicAuthHandler(login)]
        opener = request.OpenerDirector()
        for handler in handlers:
            opener.add_handler(handler)
        answer: HTTPResponse = opener.open(
            f"{url.scheme}://{host}{quote(path, safe='%/?&=:@+,;$!*()[]')}", timeout=OPEN_SECONDS
        )
        return answer

    def _through_ffmpeg(self, stopping: Event) -> Generator[Picture, None, float]:
        """Returns how many seconds it tried, if no picture ever came."""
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
        if last_frame is not None and not stopping.is_set():
            raise frozen(self.label) if time.monotonic() - last_frame >= READ_SECONDS else unplugged(self.label)
        return time.monotonic() - began

    def _why_shut(self, took: float) -> Trouble:
        """OpenCV never says."""
        if took >= OPEN_SECONDS:
            return self._no_answer()
        if self._scheme == "srt" and took < _AT_ONCE_SECONDS:  # An SRT that is there waits seconds for an answer.
            problem = "This computer's OpenCV cannot read srt:// streams."
            return Trouble(Fault.UNREADABLE, problem, _USE_MJPEG, may_pass=False)
        if self._scheme in _TLS_PORTS and (trouble := self._tls_trouble(self._handshake())):
            return trouble
        if HIDDEN in self.label:
            how = "Check that it is on, and its address, name and password."
            return Trouble(Fault.MISSING, f"No picture comes from {self.label}.", how, may_pass=False)
        return self._no_answer()

    def _handshake(self) -> Exception | None:
        try:
            url = urlsplit(escape_password(self.address))
            with socket.create_connection((url.hostname, url.port or _TLS_PORTS[url.scheme]), READ_SECONDS) as plain:
                ssl.create_default_context().wrap_socket(plain, server_hostname=url.hostname).close()
        except (OSError, ValueError) as error:
            return error
        return None

    def _tls_trouble(self, cause: object) -> Trouble | None:
        how = f"On the home network, use the camera's {self._scheme.removesuffix('s')}:// address."
        if isinstance(cause, ssl.SSLCertVerificationError):
            problem = f"{self.label} answers, but this computer does not trust its certificate."
            return Trouble(Fault.FORBIDDEN, problem, how, may_pass=False)
        if isinstance(cause, ssl.SSLError):
            return Trouble(Fault.UNREADABLE, f"{self.label} answers, but no encrypted connection can be made.", how)
        return None

    def _refused(self, status: int) -> Trouble:
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            # Cameras lock an account after a few wrong passwords, so this is not tried again unasked.
            how = "Check the name and password. They go before the host: http://NAME:PASSWORD@HOST/video."
            return Trouble(Fault.FORBIDDEN, f"{self.label} did not let this program in.", how, may_pass=False)
        if status in _BUSY:
            return Trouble(Fault.BUSY, f"{self.label} is busy.", "Close any browser tab or app that is showing it.")
        return self._not_video()

    def _not_video(self) -> Trouble:
        how = "Use the address of the video itself. With phone apps it often ends in /video."
        return Trouble(Fault.UNREADABLE, f"{self.label} answers, but not with video.", how)

    def _no_answer(self) -> Trouble:
        return Trouble(
            Fault.MISSING,
            f"No picture comes from {self.label}.",
            "Check the address, that the stream is started, and that both are on the same Wi-Fi.",
        )
