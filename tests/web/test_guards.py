"""Nobody else gets in, and a guest can do no more than play."""

import gzip
import io
import logging
import socket
import ssl
import stat
from contextlib import ExitStack, suppress

import pytest
from cryptography import x509
from PIL import Image

from companion.store import Codes, Store
from companion.web import Server, guards
from companion.web.routes import STATIC
from companion.web.taps import SLOW_TAPS, TAPS
from tests.games import rules_with
from tests.phones import Phone, photo

ROUTES = [
    ("GET", "/api/state"),
    ("GET", "/api/photo/1"),
    *(("POST", f"/api/{name}") for name in (*TAPS, *SLOW_TAPS, "photo/check", "frame", "secure", "anything")),
]


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=20)


def is_dropped(connection):
    with suppress(ConnectionError):
        while connection.recv(1 << 16):
            pass
    return True


def test_every_route_but_the_static_files_needs_the_secret(phone):
    assert len(phone.secret) == 22  # 128 bits.
    for given in (None, "Bearer ", f"Bearer {phone.secret[:-1]}", "Bearer ../../games.sqlite3", "Bearer é"):
        assert {phone.send(path, method=method, Authorization=given).status for method, path in ROUTES} == {401}
    assert phone.send(f"/api/state?secret={phone.secret}", Authorization=None).status == 401
    page = phone.send("/", Authorization=None)
    assert (page.status, b"Ada" in page.body) == (200, False)


def test_revoking_ends_every_code_at_once_also_from_another_process(phone, server, game, garbage):
    assert phone.state["deal"] == 1
    assert garbage("serve", "--revoke").out == "Revoked 1 code.\n"
    assert phone.send("/api/state").status == 401
    assert Phone(server.url(game)).state["deal"] == 1


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:8420"}, 200),
        ({"Host": "table.test:8420", "Origin": "http://table.test:8420"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "127.0.0.1.rebound.example"}, 403),
        ({"Host": "rebound.example@127.0.0.1"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin(phone, headers, status):
    assert [phone.send(path, **headers).status for path in ("/", "/api/state")] == [status] * 2


def test_every_answer_has_the_policy_and_none_invites_another_site(phone):
    for answer in (phone.send("/"), phone.send("/api/state"), phone.send("/none"), phone.send("/", method="OPTIONS")):
        policy = answer.headers["Content-Security-Policy"]
        assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
        assert not any(name.lower().startswith("access-control") for name in answer.headers)


def test_only_the_page_is_served(phone):
    paths = ("/../routes.py", "/%2e%2e/routes.py", "//etc/passwd", "/pages", "/api/export", "/api/games")
    assert {phone.send(path).status for path in paths} == {404}
    assert {phone.send(f"/api/{name}", {}).status for name in ("erase", "export", "resume", "camera")} == {404}


def test_the_page_is_small_and_is_sent_once(phone):
    assert sum(path.stat().st_size for path in STATIC.rglob("*.*")) < 150_000
    packed = phone.send("/app.js", Accept_Encoding="gzip")
    assert gzip.decompress(packed.body) == (STATIC / "app.js").read_bytes()
    assert phone.send("/app.js", If_None_Match=packed.headers["ETag"]).status == 304


def test_a_code_cannot_touch_another_game(phone, store):
    other = store.start_game(["Ada", "Cy"], rules_with())
    for name in ("win", "undo", "rematch"):
        assert phone.tap(name, seen=other.state, player=phone.seat("Ada")["id"])["reason"] == "game-moved-on"
    assert [len(store.game(number).entries) for number in (1, 2)] == [1, 1]
    assert b"Cy" not in phone.send("/api/state").body


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b'{"slot": 11}', b'{"player": 3}', b'{"a":' + b"[" * 9000])
def test_nonsense_is_refused_in_words(phone, body):
    answer = phone.send("/api/win", body)
    assert (answer.status, answer.json["problem"]) == (400, "The laptop did not understand that.")


def test_a_win_must_say_which_state_it_is_for(phone):
    assert phone.send("/api/win", {"player": phone.seat("Ada")["id"]}).status == 422
    assert phone.state["deal"] == 1


def jpeg(size):
    Image.new("L", size).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def test_bad_pictures_are_refused_in_words_and_none_is_written_down(phone, home):
    assert "not a whole JPEG" in phone.check("Ada", b"<svg/>")["problem"]
    assert "not a whole JPEG" in phone.check("Ada", photo("complete")[:9000])["problem"]
    assert "over 4,096 pixels" in phone.check("Ada", jpeg((4097, 8)))["problem"]
    assert not any(b"JFIF" in path.read_bytes() for path in home.rglob("*") if path.is_file())


def test_an_upload_that_is_too_large_is_refused_before_it_is_sent(phone):
    answer = phone.send("/api/photo/check", method="POST", Content_Length=str(guards.MAX_PICTURE_BYTES + 1))
    assert (answer.status, answer.json["problem"]) == (413, "That is over the limit of 8,000 KB.")
    assert phone.send("/api/ask", {"question": "a" * 20_000}).status == 413
    assert phone.send("/api/photo/check", iter([b"of no stated length"])).status == 411
    assert phone.send("/api/photo/check", gzip.compress(b"a" * 99_999), Content_Encoding="gzip").status == 411


def test_a_flood_of_photos_is_turned_away_and_taps_still_count(phone):
    assert 429 in {phone.send("/api/photo/check", b"x").status for _ in range(40)}
    assert phone.win("Bo")["counted"]


def test_stalled_clients_hold_nobody_up_and_are_dropped(phone, server, monkeypatch):
    monkeypatch.setattr(guards, "PATIENCE_SECONDS", 0.3)
    upload = f"POST /api/frame HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {phone.secret}\r\n"
    with ExitStack() as stack:
        stalled = [stack.enter_context(connect(server)) for _ in range(3)]
        for connection, sent in zip(stalled, ("", "GET / HTT", f"{upload}Content-Length: 99\r\n\r\nx"), strict=True):
            connection.sendall(sent.encode())
        phone.send("/")
        monkeypatch.undo()
        assert phone.win("Ada")["counted"]
        assert all(map(is_dropped, stalled))


def test_strangers_cannot_take_every_connection(phone, server, monkeypatch):
    monkeypatch.setattr(guards, "MAX_CONNECTIONS", 5)
    with ExitStack() as stack:
        first, *_ = [stack.enter_context(connect(server)) for _ in range(10)]
        assert phone.win("Ada")["counted"]
        first.settimeout(guards.PATIENCE_SECONDS / 2)
        assert is_dropped(first)


def test_the_secret_is_never_logged(phone, server, caplog, capfd, home):
    caplog.set_level(logging.DEBUG)
    phone.win("Ada")
    with connect(server) as garbled:
        garbled.sendall(f"GET / HTTP/1.1\r\nAuthorization : Bearer {phone.secret}\r\n\r\n".encode())
        assert b" 400 " in garbled.recv(99)
    assert phone.secret not in caplog.text + "".join(capfd.readouterr())
    (holder,) = [path for path in home.rglob("*") if path.is_file() and phone.secret.encode() in path.read_bytes()]
    assert holder.suffix == ".code"
    assert stat.S_IMODE(holder.stat().st_mode) == 0o600 or not hasattr(socket, "AF_UNIX")


def test_trouble_with_the_disk_names_no_folder(phone, home):
    body = {"seen": phone.state["seen"], "player": phone.seat("Ada")["id"]}
    (home / "games.sqlite3").write_bytes(b"damaged" * 999)
    answer = phone.send("/api/win", body)
    assert (answer.status, home.name in answer.body.decode()) == (503, False)


def test_the_certificate_suits_an_iphone_and_is_kept(home, game):
    def served():
        with Server(Store(home), "127.0.0.1", 0) as server:
            port = Phone(server.url(game)).tap("secure")["port"]
            trusting = ssl.create_default_context(cafile=Codes(home).folder / "certificate.pem")
            plain = socket.create_connection(("127.0.0.1", port), timeout=20)
            with trusting.wrap_socket(plain, server_hostname="127.0.0.1") as secure:
                return x509.load_der_x509_certificate(secure.getpeercert(binary_form=True))

    made = served()
    assert (made.not_valid_after_utc - made.not_valid_before_utc).days <= 825
    assert x509.OID_SERVER_AUTH in made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert served() == made
    (Codes(home).folder / "certificate.pem").write_text("damaged")
    assert served() != made
