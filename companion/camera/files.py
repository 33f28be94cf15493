"""A video file or a photo, standing in for a camera."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import cast

import cv2

from companion.camera.capture import has_backend
from companion.camera.frames import Kind, Picture
from companion.camera.pictures import load_picture
from companion.camera.trouble import Fault, Trouble
from companion.game import Refusal
from companion.game.text import plain_text, quoted

_USUAL_RATE = 30.0
_MAX_RATE = 240.0
_MAX_VIDEO_PIXELS = 4096 * 2304
_MAX_DAMAGED_RUN = 10
_LONGEST_GAP = 5.0
_VIDEO_STARTS = (b"\x1aE\xdf\xa3", b"FLV\x01", b"OggS", b"\x00\x00\x01\xba", b"0&\xb2u")
_VIDEO_BOXES = (b"ftyp", b"moov", b"mdat", b"wide")
_PHOTO_BRANDS = (b"hei", b"hev", b"mif", b"msf", b"avi")
_BARE_VIDEO_SUFFIXES = (".mjpeg", ".mjpg", ".ts", ".mts", ".h264")


@dataclass(frozen=True)
class Photo:
    path: Path
    kind = Kind.FILE

    @property
    def label(self) -> str:
        return plain_text(self.path.name)

    def pictures(self, stopping: Event) -> Iterator[Picture]:
        try:
            yield load_picture(self.path)
        except Refusal as refusal:
            raise Trouble(Fault.UNREADABLE, refusal.problem, refusal.next_step, may_pass=False) from None


@dataclass(frozen=True)
class Video:
    path: Path
    kind = Kind.FILE

    @property
    def label(self) -> str:
        return plain_text(self.path.name)

    def pictures(self, stopping: Event) -> Iterator[Picture]:
        """The frames at the pace at which they were filmed."""
        began = None
        for at, picture in self.frames():
            began = began or time.monotonic()
            if stopping.wait(max(began + at - time.monotonic(), 0)):
                return
            yield picture

    def frames(self, most_a_second: float = _MAX_RATE) -> Iterator[tuple[float, Picture]]:
        """As fast as they can be read, each with its seconds by the video's own clock."""
        name = str(self.path.absolute())
        if name != name.encode(errors="replace").decode():  # OpenCV crashes on such a name.
            raise self._unplayable("has a name that is not valid text", "Rename it.")
        # Without FFmpeg, a Mac still plays MP4 and MOV, and every system an AVI with MJPEG.
        has_ffmpeg = has_backend(cv2.CAP_FFMPEG)
        capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG if has_ffmpeg else cv2.CAP_ANY)
        try:
            if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > _MAX_VIDEO_PIXELS:
                raise self._unplayable("is larger than 4K", "Film at 1080p, or take a photo.")
            rate = capture.get(cv2.CAP_PROP_FPS)
            interval = 1 / (rate if 0 < rate <= _MAX_RATE else _USUAL_RATE)
            at, due, shown, failures = -interval, 0.0, 0, 0
            while failures < _MAX_DAMAGED_RUN:
                if not capture.grab():
                    failures += 1
                    continue
                # A phone films at an uneven rate. Where the stamps make no sense, the frames are counted.
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                at, failures = stamp if at < stamp < at + _LONGEST_GAP else at + interval, 0
                if at >= due:
                    delivered, picture = capture.retrieve()
                    if delivered:
                        due, shown = at + 0.95 / most_a_second, shown + 1
                        yield at, cast(Picture, picture)
            if not shown and not has_ffmpeg:
                how = "Use a photo, or convert it to an AVI with MJPEG."
                raise self._unplayable("cannot be played, because this computer's OpenCV has no FFmpeg", how)
            if not shown:
                raise self._unplayable("cannot be played", "It may be damaged or cut off. Try another, or a photo.")
        finally:
            capture.release()

    def _unplayable(self, problem: str, next_step: str) -> Trouble:
        return Trouble(Fault.UNREADABLE, f"The video {quoted(self.label)} {problem}.", next_step, may_pass=False)


def file_source(path: Path) -> Photo | Video:
    """Told apart by content: FFmpeg would play nearly anything, a text file or an oversized picture too."""
    try:
        with path.open("rb") as file:
            head = file.read(12)
    except OSError:
        return Photo(path)  # Loading it gives the reason.
    is_video = (
        head.startswith(_VIDEO_STARTS)
        or head[8:] == b"AVI "
        or (head[4:8] in _VIDEO_BOXES and not head[8:].startswith(_PHOTO_BRANDS))
        or path.suffix.lower() in _BARE_VIDEO_SUFFIXES
    )
    return Video(path) if is_video else Photo(path)
