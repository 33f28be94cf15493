"""Motion JPEG, which is what phones' webcam apps send. It needs no FFmpeg, and each frame may have its own size."""

from typing import NamedTuple, cast

import cv2
import numpy as np

from companion.camera.frames import Picture

_START, _END = b"\xff\xd8\xff", b"\xff\xd9"
_SCAN = 0xDA
_FRAME_HEADERS = (0xC0, 0xC1, 0xC2)
_MAX_BYTES = 30_000_000
_MAX_PIXELS = 50_000_000


class Jpeg(NamedTuple):
    data: bytes
    pixels: int
    """As its header says."""

    def decoded(self) -> Picture | None:
        if not 0 < self.pixels <= _MAX_PIXELS:
            return None
        return cast(Picture | None, cv2.imdecode(np.frombuffer(self.data, np.uint8), cv2.IMREAD_COLOR))


class Splitter:
    """Cuts bytes into JPEGs by their own markers, because cameras get boundaries and lengths wrong in many ways."""

    def __init__(self) -> None:
        self._bytes = bytearray()
        self._searched = 0

    def add(self, chunk: bytes) -> list[Jpeg]:
        """The JPEGs that this completes. One that is cut off is left out."""
        self._bytes += chunk
        found: list[Jpeg] = []
        while (start := self._bytes.find(_START)) >= 0:
            del self._bytes[:start]
            scan, pixels = self._header()
            since = max(scan, self._searched)
            end = self._bytes.find(_END, since)
            again = self._bytes.find(_START, since, end if end >= 0 else None)
            if again < 0 and end < 0 and len(self._bytes) <= _MAX_BYTES:
                self._searched = len(self._bytes) - len(_START) if scan < len(self._bytes) else 0
                return found
            if again < 0 <= end:
                found.append(Jpeg(bytes(self._bytes[: end + len(_END)]), pixels))
            del self._bytes[: again if again >= 0 else end + len(_END) if end >= 0 else None]
            self._searched = 0
        del self._bytes[: -len(_START)]
        return found

    def _header(self) -> tuple[int, int]:
        """Where it ends, and the picture's pixels. It is stepped through, since it may hold a JPEG thumbnail."""
        data, at, pixels = self._bytes, 2, 0
        while at + 9 <= len(data):
            if data[at] != 0xFF or data[at + 1] == _SCAN:
                return at, pixels
            if data[at + 1] in _FRAME_HEADERS:
                pixels = int.from_bytes(data[at + 5 : at + 7]) * int.from_bytes(data[at + 7 : at + 9])
            at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4])
        return len(data), pixels
