"""A phone without a browser: what its page would send, over loopback."""

import http.client
import json
import time
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import cv2

from sample_photos.layouts import tableau
from sample_photos.scenes import Shot, photograph

_SLOT_1 = (-154, 130)
SAMPLES = Path(__file__).parent.parent / "sample_photos"


def photo(name):
    return (SAMPLES / f"{name}.jpg").read_bytes()


def table_photo(near, far):
    """Two players across from each other."""
    across = [replace(card, x=-card.x, y=-card.y, angle=card.angle + 180) for card in tableau(far, at=_SLOT_1, seed=2)]
    scene = photograph([*tableau(near, at=_SLOT_1), *across], shot=Shot(frame=(1280, 960), distance=850))
    return cv2.imencode(".jpg", scene.picture)[1].tobytes()


def until(condition):
    """The limit is only there to end a test that has failed."""
    for _ in range(1500):
        if found := condition():
            return found
        time.sleep(0.02)
    raise AssertionError("It never happened.")


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Phone:
    def __init__(self, url, page="a page"):
        self.port, self.secret, self.page = urlsplit(url).port, urlsplit(url).fragment, page

    def send(self, path, body=None, *, method=None, **headers):
        """A header that is None is left out."""
        usual = {"Authorization": f"Bearer {self.secret}", "X-Page": self.page, "User-Agent": "(iPhone)"}
        headers = {**usual, **{name.replace("_", "-"): value for name, value in headers.items()}}
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            sent = {name: value for name, value in headers.items() if value is not None}
            connection.request(method or ("GET" if body is None else "POST"), path, body, sent)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    @property
    def state(self):
        return self.send("/api/state").json

    def seat(self, name):
        return next(seat for seat in self.state["seats"] if seat["name"] == name)

    def tap(self, name, **body):
        """The answer, or the refusal."""
        state = self.state
        check = (state.get("check") or {}).get("id", "")
        return self.send(f"/api/{name}", {"seen": state.get("seen", ["", 0]), "check": check, **body}).json

    def win(self, name, **body):
        return self.tap("win", player=self.seat(name)["id"], **body)

    def check(self, name, jpeg):
        answer = self.send(f"/api/photo/check?player={self.seat(name)['id']}", jpeg).json
        return answer["state"]["check"] if "state" in answer else answer
