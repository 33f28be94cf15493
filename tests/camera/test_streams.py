"""Streams on loopback."""

import hashlib
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import urllib.request
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from benchmarks.webcam import Mode, Webcam
from companion.camera import Fault, Feed, Trouble, parse_source, stream
from companion.camera.mjpeg import Splitter


def shade(feed):
    return feed.frame and round(feed.frame.picture.mean(), -1)


def fault(feed):
    return feed.trouble and feed.trouble.fault


def test_a_stream_is_read_unasked_and_let_go_afterwards(plain, until):
    with Webcam(plain(100)) as webcam:
        with Feed(parse_source(webcam.url)) as feed:
            assert until(lambda: feed.frame).picture.shape == (90, 160, 3)
            webcam.show(plain(200))
            until(lambda: shade(feed) == 200)
        until(lambda: not webcam.viewers)


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "expected"), [(Mode.STALLED, Fault.FROZEN), (Mode.DROPPED, Fault.UNPLUGGED)])
@pytest.mark.parametrize("login", ["", "me:right"])
def test_a_stream_that_fails_says_how_and_comes_back_by_itself(plain, until, monkeypatch, mode, expected, login):
    monkeypatch.setattr(stream, "OPEN_SECONDS", 1.0)
    with Webcam(plain(100), login=login) as webcam, Feed(parse_source(webcam.url)) as feed:
        until(lambda: feed.frame)
        webcam.mode, requests = mode, webcam.requests
        assert until(lambda: fault(feed)) is expected
        until(lambda: webcam.requests > requests + bool(login))
        assert (feed.frame, fault(feed)) == (None, expected)
        webcam.show(plain(200))
        webcam.mode = Mode.NORMAL
        until(lambda: shade(feed) == 200)


@pytest.mark.parametrize(
    ("mode", "expected", "words"),
    [
        (Mode.SILENT, Fault.MISSING, "same Wi-Fi"),
        (Mode.BUSY, Fault.BUSY, "browser tab"),
        (Mode.WEB_PAGE, Fault.UNREADABLE, "ends in /video"),
    ],
)
@pytest.mark.parametrize("login", ["", "me:pä ss/w#rd"])
def test_a_stream_that_never_starts_says_why(plain, until, monkeypatch, mode, expected, words, login):
    monkeypatch.setattr(stream, "OPEN_SECONDS", 0.3 if mode is Mode.SILENT else 5)
    with Webcam(plain(100), mode=mode, login=login) as webcam, Feed(parse_source(webcam.url)) as feed:
        trouble = until(lambda: feed.trouble)
    assert trouble.fault is expected
    assert words in str(trouble)


@pytest.mark.parametrize(("scheme", "tried_again"), [("http", True), ("rtsp", False)])
def test_an_address_where_nothing_listens_is_missing_and_keeps_its_password(until, scheme, tried_again):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with Feed(parse_source(f"{scheme}://me:hunter2@127.0.0.1:{unused.getsockname()[1]}/")) as feed:
            trouble = until(lambda: feed.trouble)
    assert (trouble.fault, trouble.may_pass) == (Fault.MISSING, tried_again)
    assert "hunter2" not in f"{trouble} {trouble!r} {feed.source!r}"


def test_damaged_frames_do_not_break_the_connection(until):
    noise = np.random.default_rng(0).integers(0, 255, (90, 160, 3), np.uint8)
    with Webcam(noise, mode=Mode.DAMAGED, rate=100) as webcam, Feed(parse_source(webcam.url)) as feed:
        frame = None
        for _ in range(40):
            frame = until(lambda earlier=frame: feed.frame_after(earlier, 1))
        assert (feed.trouble, webcam.requests) == (None, 1)


def test_a_black_picture_is_trouble_only_after_the_warm_up_and_until_there_is_light(plain, until):
    with Webcam(plain(3)) as webcam, Feed(parse_source(webcam.url)) as feed:
        assert until(lambda: fault(feed)) is Fault.BLACK
        webcam.show(plain(120))
        until(lambda: shade(feed) == 120)
        assert webcam.requests == 1


@pytest.mark.parametrize("password", ["hunter2", "p@ss/w#r?d", "pä ss:word"])
def test_a_password_gets_in_as_it_was_typed(plain, until, password):
    with Webcam(plain(100), login=f"me:{password}") as webcam, Feed(parse_source(webcam.url)) as feed:
        assert until(lambda: shade(feed) or feed.trouble) == 100


def test_a_wrong_password_is_not_tried_again_unasked(plain, until):
    with (
        Webcam(plain(100), login="me:right") as webcam,
        Feed(parse_source(webcam.url.replace("right", "oops"))) as feed,
    ):
        trouble = until(lambda: feed.trouble)
    assert (trouble.fault, trouble.may_pass) == (Fault.FORBIDDEN, False)
    assert "oops" not in str(trouble)


def test_a_remembered_address_asks_for_its_password_without_calling(plain, until):
    with Webcam(plain(100), login="me:right") as webcam, Feed(parse_source(parse_source(webcam.url).label)) as feed:
        assert "needs its password" in str(until(lambda: feed.trouble))
        assert webcam.requests == 0


@pytest.fixture
def no_ffmpeg(monkeypatch):
    """As with the wheels for Intel Macs and Windows on ARM."""
    real = cv2.VideoCapture
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend != cv2.CAP_FFMPEG)
    monkeypatch.setattr(cv2, "VideoCapture", lambda name, *_: real(name, cv2.CAP_OPENCV_MJPEG))


@contextmanager
def serving(answer):
    """`answer` gives a status, headers and a body for a request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = answer(self)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def jpeg(picture):
    return cv2.imencode(".jpg", picture)[1].tobytes()


def first_picture(address):
    return next(parse_source(address).pictures(threading.Event()))


@pytest.fixture
def film(tmp_path, plain):
    writer = cv2.VideoWriter(
        str(tmp_path / "film.avi"), cv2.CAP_OPENCV_MJPEG, cv2.VideoWriter.fourcc(*"MJPG"), 30, (160, 90)
    )
    for _ in range(5):
        writer.write(plain(100))
    writer.release()
    return tmp_path / "film.avi"


def test_a_phone_that_is_turned_stays_readable_with_no_ffmpeg_and_past_any_proxy(plain, until, no_ffmpeg, monkeypatch):
    with Webcam(plain(1)) as proxy, Webcam(plain(100)) as webcam:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/video"))
        monkeypatch.setenv("no_proxy", "")
        with Feed(parse_source(webcam.url)) as feed:
            assert until(lambda: feed.frame).picture.shape == (90, 160, 3)
            webcam.show(np.rot90(plain(200)).copy())
            until(lambda: shade(feed) == 200)
            assert (feed.frame.picture.shape, webcam.requests, proxy.requests) == ((160, 90, 3), 1, 0)


def test_other_video_over_http_goes_through_ffmpeg_or_names_its_absence(film, request):
    with serving(lambda _: (200, {"Content-Type": "video/x-msvideo"}, film.read_bytes())) as host:
        assert first_picture(f"http://{host}/").shape == (90, 160, 3)
        request.getfixturevalue("no_ffmpeg")
        for scheme in ("http", "rtsp"):
            with pytest.raises(Trouble, match="has no FFmpeg"):
                first_picture(f"{scheme}://{host}/")


def test_without_ffmpeg_a_file_plays_if_it_can_and_otherwise_names_the_cause(film, no_ffmpeg):
    assert first_picture(str(film)).shape == (90, 160, 3)
    (other := film.with_suffix(".mkv")).write_bytes(b"\x1aE\xdf\xa3" + bytes(99))
    with pytest.raises(Trouble, match="has no FFmpeg"):
        first_picture(str(other))


@pytest.mark.parametrize("password", ["right", "wrong"])
def test_a_digest_password_is_tried_once_also_after_a_redirect(plain, password):
    def md5(*parts):
        return hashlib.md5(":".join(parts).encode()).hexdigest()

    def answer(asked):
        if asked.path == "/":
            return 302, {"Location": "/video"}, b""
        if given := asked.headers["Authorization"]:
            tries.append(urllib.request.parse_keqv_list(urllib.request.parse_http_list(given.removeprefix("Digest "))))
            if tries[-1]["response"] == md5(md5("me", "cam", "right"), "n", md5("GET", "/video")):
                return 200, {"Content-Type": "multipart/x-mixed-replace"}, b"--x\r\n\r\n" + jpeg(plain(100))
        return 401, {"WWW-Authenticate": 'Digest realm="cam", nonce="n"'}, b""

    tries = []
    with serving(answer) as host:
        if password == "right":
            assert first_picture(f"http://me:{password}@{host}/").shape == (90, 160, 3)
        else:
            with pytest.raises(Trouble, match="did not let"):
                first_picture(f"http://me:{password}@{host}/")
    assert len(tries) == 1


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_an_untrusted_certificate_is_named(plain, tmp_path):
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=cam -keyout key -out cert"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    webcam = Webcam(plain(100))
    webcam.socket = tls.wrap_socket(webcam.socket, server_side=True)
    with webcam:
        for scheme in ("https", "rtsps"):
            with pytest.raises(Trouble, match="does not trust its certificate"):
                first_picture(webcam.url.replace("http", scheme))


def test_https_to_a_plain_camera_is_named(plain):
    with Webcam(plain(100)) as webcam, pytest.raises(Trouble, match=r"no encrypted connection.*http:// address"):
        first_picture(webcam.url.replace("http", "https"))


@pytest.mark.skipif(sys.platform != "linux", reason="other wheels may have SRT")
def test_srt_is_named_as_missing():
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(Trouble, match="cannot read srt://"):
            first_picture(f"srt://127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.parametrize("step", [1, 7, 1000, 10**6])
def test_jpegs_are_found_however_the_bytes_arrive(plain, step):
    whole, thumbnail = jpeg(np.random.default_rng(0).integers(0, 255, (40, 60, 3), np.uint8)), jpeg(plain(9))
    with_thumbnail = whole[:2] + b"\xff\xe1" + (len(thumbnail) + 2).to_bytes(2) + thumbnail + whole[2:]
    sent = b"\r\n--x\r\nContent-Length: 5\r\n\r\n".join([b"", whole, whole[:-99], with_thumbnail + whole, b""])
    splitter = Splitter()
    found = [one for at in range(0, len(sent), step) for one in splitter.add(sent[at : at + step])]
    assert [one.data for one in found] == [whole, with_thumbnail, whole]
    assert {one.decoded().shape for one in found} == {(40, 60, 3)}


def test_a_frame_that_claims_to_be_enormous_is_not_decoded(plain):
    data = jpeg(plain(100))
    size = data.index(b"\xff\xc0") + 5
    (found,) = Splitter().add(data[:size] + (30_000).to_bytes(2) * 2 + data[size + 4 :])
    assert found.decoded() is None
