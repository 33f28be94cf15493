"""Reading an open `cv2.VideoCapture`."""

import time
from collections.abc import Iterator
from threading import Event
from typing import cast

import cv2

from companion.camera.frames import Picture, is_wanted

_DAMAGE_SECONDS = 0.7
"""A damaged frame fails just as a lost connection does. Only this long a run of failures means that it is lost."""
_FIRST_FRAME_SECONDS = 2.0
_PATIENT_FAILURES = 4
"""DirectShow and AVFoundation wait a second before a read fails, so time alone would give up on one late frame."""
_PAUSE_AFTER_FAILURE = 0.01


def has_backend(backend: int) -> bool:
    """Wheels differ: those for Intel Macs and for Windows on ARM have no FFmpeg."""
    return bool(cv2.videoio_registry.hasBackend(backend))


def read_until_lost(capture: cv2.VideoCapture, stopping: Event, *, patient: bool = False) -> Iterator[Picture]:
    """Every frame, with no pause: a capture that is not read all the time falls seconds behind."""
    lost_at, failures = time.monotonic() + _FIRST_FRAME_SECONDS, 0
    while not stopping.is_set():
        try:
            if not is_wanted(stopping) and capture.grab():
                continue
            delivered, picture = capture.read()
        except cv2.error:
            delivered = False
        failures = 0 if delivered else failures + 1
        if delivered:
            lost_at = time.monotonic() + _DAMAGE_SECONDS
            yield cast(Picture, picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR))
        elif time.monotonic() > lost_at and (failures >= _PATIENT_FAILURES or not patient):
            return
        else:
            stopping.wait(_PAUSE_AFTER_FAILURE)
