"""From the readings of many frames to one steady verdict."""

from companion.vision._live._check import LiveCheck, Outlook
from companion.vision._live._frames import FrameReader
from companion.vision._live._once import watch_for_verdict
from companion.vision._live._slot import Sighting
from companion.vision._live._watch import Watcher

__all__ = ["FrameReader", "LiveCheck", "Outlook", "Sighting", "Watcher", "watch_for_verdict"]
