import time

import numpy as np
import pytest

from companion.camera import capture, feed, stream


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(feed, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr(feed, "WARM_UP_SECONDS", 0.3)
    monkeypatch.setattr(feed, "REPEATING_SECONDS", 0.3)
    monkeypatch.setattr(capture, "_FIRST_FRAME_SECONDS", 0.2)
    monkeypatch.setattr(stream, "READ_SECONDS", 1.0)


@pytest.fixture
def until():
    """Wait for a condition and return its value. The limit only keeps a broken test from hanging."""

    def wait(condition):
        limit = time.monotonic() + 30
        while not (value := condition()):
            assert time.monotonic() < limit, "it never happened"
            time.sleep(0.01)
        return value

    return wait


@pytest.fixture
def plain():
    return lambda shade: np.full((90, 160, 3), shade, np.uint8)
