"""How cameras differ between Windows, macOS and Linux."""

import os
import platform
import sys

import cv2

from companion.camera.trouble import Fault, Trouble


def backends() -> tuple[int, ...]:
    """The drivers to try, best first."""
    # Media Foundation can take minutes to open and cannot be interrupted, so it is only the second choice.
    by_system = {"Windows": (cv2.CAP_DSHOW, cv2.CAP_MSMF), "Darwin": (cv2.CAP_AVFOUNDATION,), "Linux": (cv2.CAP_V4L2,)}
    return by_system.get(platform.system(), (cv2.CAP_ANY,))


def no_camera() -> Trouble:
    if platform.system() == "Linux" and "microsoft" in platform.release().lower():
        return Trouble(
            Fault.MISSING, "WSL cannot see webcams.", "Run garbage in Windows itself, or use a phone's stream address."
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
