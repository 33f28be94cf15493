"""Cameras that are plugged in or built in, on Windows, macOS and Linux."""

import os
import platform
import re
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import cv2

from companion.camera.capture import read_until_lost
from companion.camera.frames import Kind, Picture
from companion.camera.trouble import Fault, Trouble, unplugged
from companion.game.text import join_words, plain_text, quoted, text_key

_WANTED_SIZE = (1920, 1080)
_FACES_THE_PLAYER = re.compile(r"integrated|built-?in|facetime|macbook|front|user facing", re.IGNORECASE)
_SEES_NO_TABLE = re.compile(r"virtual|dummy|infrared|\bIR\b", re.IGNORECASE)


@dataclass(frozen=True)
class Camera:
    index: int
    """It can change from one run to the next, unlike the name."""
    name: str
    path: str | None
    listed: bool = True
    """Otherwise it is only worth a try."""


def list_cameras() -> list[Camera]:
    """Every camera, under a name of its own. None is switched on."""
    listed = _enumerate(_driver())
    if listed is None:  # A system that cannot list its cameras may still have one.
        return [Camera(0, "Camera 0", None, listed=False)]
    cameras = []
    namesakes: Counter[str] = Counter()
    for index, reported, path in listed:
        name = plain_text(reported or "") or f"Camera {index}"
        namesakes[name] += 1
        cameras.append(Camera(index, f"{name} ({namesakes[name]})" if namesakes[name] > 1 else name, path))
    return cameras


def _enumerate(backend: int) -> list[tuple[int, str | None, str | None]] | None:
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        return sorted((found.index, found.name, found.path) for found in enumerate_cameras(backend))
    except Exception:  # noqa: BLE001 (on Windows on ARM its native part is missing, and drivers fail in many ways)
        return None


@dataclass(frozen=True)
class Device:
    """A camera by number or by name, or else the one most likely to see the table."""

    wanted: int | str | None = None
    kind = Kind.DEVICE

    @property
    def label(self) -> str:
        if isinstance(self.wanted, int):
            return f"camera {self.wanted}"
        return self.wanted or "the camera"

    def find(self) -> Camera:
        cameras = list_cameras()
        if isinstance(self.wanted, str):
            key = text_key(self.wanted)
            exact = [camera for camera in cameras if text_key(camera.name) == key]
            matches = exact or [camera for camera in cameras if key in text_key(camera.name)]
        else:
            matches = [camera for camera in cameras if self.wanted in (None, camera.index)]
        if matches:
            return min(matches, key=_unlikeliness)
        if not cameras and self.wanted is None:
            raise no_camera()
        names = join_words((f"{camera.index} ({camera.name})" for camera in cameras), "or")
        called = self.wanted if isinstance(self.wanted, int) else f"called {quoted(self.wanted or '')}"
        next_step = f"Plug it in, or choose {names}." if cameras else no_camera().next_step
        raise Trouble(Fault.MISSING, f"There is no camera {called}.", next_step)

    def pictures(self, stopping: threading.Event) -> Iterator[Picture]:
        try:
            camera = self.find()
            missing = None if camera.listed or _denied_by_windows() else no_camera()
        except Trouble as trouble:
            if not isinstance(self.wanted, int):
                raise
            camera, missing = Camera(self.wanted, self.label, None, listed=False), trouble
        delivered = False
        capture = cv2.VideoCapture(camera.index, _driver())
        try:
            if opened := capture.isOpened():
                _ask_for_detail(capture)
                for picture in read_until_lost(capture, stopping, patient=True):
                    delivered = True
                    yield picture
        finally:
            capture.release()
        if delivered or stopping.is_set():
            raise unplugged(camera.name)
        raise missing if missing and not opened else why_shut(camera.name, camera.path, opened=opened)


def refresh_list() -> None:
    """macOS learns that a camera has been plugged in only when the main thread asks for the list."""
    if _on_macos_main_thread():
        _enumerate(_driver())


def _on_macos_main_thread() -> bool:
    return platform.system() == "Darwin" and threading.current_thread() is threading.main_thread()


def ask_permission() -> None:
    """macOS asks whether a program may use cameras only when its main thread opens one."""
    if _on_macos_main_thread():
        _open_once()


@cache
def _open_once() -> None:
    cv2.VideoCapture(0, cv2.CAP_AVFOUNDATION).release()


def _unlikeliness(camera: Camera) -> tuple[bool, bool]:
    return bool(_SEES_NO_TABLE.search(camera.name)), bool(_FACES_THE_PLAYER.search(camera.name))


def _ask_for_detail(capture: cv2.VideoCapture) -> None:
    """Cameras start at 640x480, too coarse for a card's index. What they then deliver shows only in the frames."""
    compressed = cv2.VideoWriter.fourcc(*"MJPG")
    # Video4Linux wants the format before the size, and DirectShow after it.
    capture.set(cv2.CAP_PROP_FOURCC, compressed)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])
    capture.set(cv2.CAP_PROP_FOURCC, compressed)


def _driver() -> int:
    """The system's own driver. The headless wheels for Windows have no Media Foundation."""
    by_system = {"Windows": cv2.CAP_DSHOW, "Darwin": cv2.CAP_AVFOUNDATION, "Linux": cv2.CAP_V4L2}
    return by_system.get(platform.system(), cv2.CAP_ANY)


def no_camera() -> Trouble:
    if platform.system() == "Linux" and "microsoft" in platform.release().lower():
        return Trouble(
            Fault.MISSING,
            "WSL cannot see webcams.",
            "Run this program in Windows itself, or use a phone's stream address.",
        )
    return Trouble(Fault.MISSING, "No camera was found.", "Plug in a webcam, or use a phone's stream address.")


def why_shut(label: str, path: str | None, *, opened: bool) -> Trouble:
    """Why a camera that is listed gives no picture. OpenCV itself never says."""
    system = platform.system()
    if system == "Darwin" and not opened:
        # The open that makes macOS ask fails whatever the answer is.
        how = "Choose Allow if macOS asks, or allow your terminal in System Settings > Privacy & Security > Camera."
    elif system == "Windows" and _denied_by_windows():
        how = "In Settings > Privacy & security > Camera, let desktop apps use the camera."
    elif system == "Linux" and path and not os.access(path, os.R_OK | os.W_OK):
        how = "Join the video group (sudo usermod -aG video $USER), then log in again."
    else:
        return Trouble(
            Fault.BUSY, f"{label} seems to be in use by another program.", "Close any video call or camera app."
        )
    return Trouble(Fault.FORBIDDEN, f"This program is not allowed to use {label}.", how)


def _denied_by_windows() -> bool:
    if sys.platform == "win32":
        import winreg

        consent = r"Software\Microsoft\Windows\CurrentVersion\CapabilityAccessManager\ConsentStore\webcam"
        user, machine = winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE
        for root, name in ((machine, consent), (user, consent), (user, consent + r"\NonPackaged")):
            try:
                with winreg.OpenKey(root, name) as key:
                    if winreg.QueryValueEx(key, "Value")[0] == "Deny":
                        return True
            except OSError:
                continue
    return False
