"""Where live pictures come from: cameras, streams, video files and photos."""

from companion.vision._camera._devices import Camera, Device, list_cameras
from companion.vision._camera._feed import Feed, Frame
from companion.vision._camera._files import Photo, Video
from companion.vision._camera._source import Source, parse_source
from companion.vision._camera._stream import Stream
from companion.vision._camera._trouble import Fault, Trouble

__all__ = [
    "Camera",
    "Device",
    "Fault",
    "Feed",
    "Frame",
    "Photo",
    "Source",
    "Stream",
    "Trouble",
    "Video",
    "list_cameras",
    "parse_source",
]
