"""From the readings of many frames to one steady verdict."""

from companion.vision.live.check import LiveCheck, Outlook
from companion.vision.live.frames import FrameReader
from companion.vision.live.slot import Sighting

__all__ = ["FrameReader", "LiveCheck", "Outlook", "Sighting"]
