"""Where live pictures come from: cameras, streams, video files and photos."""

from companion.camera.devices import Camera, Device, list_cameras
from companion.camera.feed import Feed, Frame
from companion.camera.files import Photo, Video
from companion.camera.frames import Picture
from companion.camera.pictures import load_picture
from companion.camera.source import Source, parse_source
from companion.camera.stream import Stream
from companion.camera.trouble import Fault, Trouble

__all__ = [
    "Camera",
    "Device",
    "Fault",
    "Feed",
    "Frame",
    "Photo",
    "Picture",
    "Source",
    "Stream",
    "Trouble",
    "Video",
    "list_cameras",
    "load_picture",
    "parse_source",
]
