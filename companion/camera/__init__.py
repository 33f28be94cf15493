"""Where frames come from: devices, streams, files, or whoever pushes them. It knows nothing of cards."""

from companion.camera.devices import Device, list_cameras, no_camera
from companion.camera.feed import Feed, try_source
from companion.camera.files import Photo, Video, file_source
from companion.camera.frames import Frame, Kind, Picture, Pushed, Source, Still
from companion.camera.naming import parse_source
from companion.camera.pictures import load_picture, uploaded_picture
from companion.camera.stream import Stream
from companion.camera.trouble import Fault, Trouble

__all__ = [
    "Device",
    "Fault",
    "Feed",
    "Frame",
    "Kind",
    "Photo",
    "Picture",
    "Pushed",
    "Source",
    "Still",
    "Stream",
    "Trouble",
    "Video",
    "file_source",
    "list_cameras",
    "load_picture",
    "no_camera",
    "parse_source",
    "try_source",
    "uploaded_picture",
]
