"""From what a user names as the camera to a source of pictures."""

import re

from companion.camera.devices import Device, list_cameras
from companion.camera.files import file_source
from companion.camera.frames import Source
from companion.camera.stream import Stream
from companion.game import Refusal
from companion.game.refusal import Why
from companion.game.text import plain_text, quoted
from companion.passwords import without_passwords
from companion.paths import pasted_path

_MAX_LENGTH = 2000
_MAX_INDEX = 99
"""OpenCV takes the hundreds of an index for a driver."""
_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "srt", "tcp", "udp")
_ADDRESS = re.compile(r"(?P<scheme>[a-z][a-z\d+.-]*)://(?P<rest>.*)", re.IGNORECASE | re.DOTALL)
_BARE_ADDRESS = re.compile(r"(.+@)?(\d+(\.\d+){3}(:\d+)?|[a-zA-Z][\w.-]+:\d{2,5})(/.*)?")
_LIKE_A_FILE = re.compile(r"^([/~.]|[a-z]:[\\/]|file:)|\.[a-z][a-z\d]{1,3}$", re.IGNORECASE)
_WHAT_TO_GIVE = "Give a camera's number or name, a stream address such as http://192.168.1.20:8080/video, or a file."


def parse_source(text: str) -> Source:
    """A camera's number or name, a stream address, a video file or a photo. Nothing is opened yet."""
    if len(text) > _MAX_LENGTH:
        raise Refusal(f"That camera is over {_MAX_LENGTH:,} characters long.", _WHAT_TO_GIVE)
    bare = plain_text(text).strip("\"'“”‘’<> ")
    shown = quoted(without_passwords(bare), 80)
    if not bare:
        raise Refusal("No camera was named.", _WHAT_TO_GIVE)
    if bare.isdecimal():
        if int(bare) > _MAX_INDEX:
            raise Refusal(
                f"There is no camera {shown}.", "Choose one from the list of cameras.", reason=Why.NO_SUCH_CAMERA
            )
        return Device(int(bare))
    if (address := _ADDRESS.fullmatch(bare)) and (scheme := address["scheme"].lower()) != "file":
        if scheme not in _SCHEMES or not address["rest"]:
            raise Refusal(f"{shown} is not a stream address.", "One starts with http://, https:// or rtsp://.")
        return Stream(f"{scheme}://{address['rest']}")
    if any(camera.name == bare for camera in list_cameras()):  # However like a file or an address it looks.
        return Device(bare)
    path = pasted_path(text)
    if node := re.fullmatch(r"/dev/video(\d\d?)", str(path.resolve()) if path else bare):
        return Device(int(node[1]))
    if path and path.is_file():
        return file_source(path.absolute())
    if _BARE_ADDRESS.fullmatch(bare):
        return Stream(f"http://{bare}")
    if without_passwords(bare) != bare:
        raise Refusal(f"{shown} is not a stream address.", "One starts with http://, https:// or rtsp://.")
    if _LIKE_A_FILE.search(bare):
        raise Refusal(f"{shown} is not a file." if path else f"There is no file {shown}.", _WHAT_TO_GIVE)
    return Device(bare)
