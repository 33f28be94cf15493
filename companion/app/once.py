"""One live check from start to end, with no screen."""

import time
from dataclasses import replace
from threading import Event

from companion.app.reading import Read, watch
from companion.camera import Fault, Feed, Source, Trouble
from companion.game import Verdict
from companion.vision.live.check import LiveCheck
from companion.vision.seen import Picture, Verification

_WORTH_WAITING_OUT = (Fault.FROZEN, Fault.UNPLUGGED)


def watch_for_verdict(source: Source, read: Read, check: LiveCheck, seconds: float) -> tuple[Picture, Verification]:
    """The first agreed "complete" or "incomplete", or else how things stand when the time or the video is over."""
    limit = time.monotonic() + seconds
    with Feed(source) as feed:
        for outlook in watch(feed, read, check, Event()):
            if (trouble := feed.trouble) and trouble.fault not in _WORTH_WAITING_OUT:
                raise trouble
            if outlook.verdict in (Verdict.COMPLETE, Verdict.INCOMPLETE) or time.monotonic() >= limit:
                break
        outlook = check.outlook
        if outlook.newest is None or outlook.picture is None:
            problem = f"No picture came from {source.label} in {seconds:g} s."
            raise feed.trouble or Trouble(Fault.MISSING, problem, "Check that it is on, or allow more time.")
    return outlook.picture, replace(outlook.newest, judgement=outlook.judgement, advice=outlook.advice)
