import os
from urllib.parse import urlsplit

import pytest

from benchmarks.browser import INSECURE_NAME, PHONE, chromium, find_browser
from companion.web import Server
from tests.games import rules_with
from tests.phones import Phone, photo


@pytest.fixture
def server(store):
    with Server(store, "127.0.0.1", 0, name=INSECURE_NAME) as server:
        yield server


@pytest.fixture
def game(store):
    return store.start_game(["Ada", "Bo"], rules_with())


@pytest.fixture
def phone(server, game):
    return Phone(server.url(game))


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not find_browser():
        if os.environ.get("GARBAGE_NEEDS_BROWSER"):
            pytest.fail("No browser was found, and these tests may not be skipped here.")
        pytest.skip("The phone's page is not tested, because no Chromium, Chrome or Edge was found.")
    camera = tmp_path_factory.mktemp("camera") / "camera.mjpeg"
    camera.write_bytes(photo("complete") * 2)
    with chromium(camera) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens an address on a new phone. A script's error, a breach of the policy or a call abroad fails the test."""
    contexts, faults = [], []

    def open_page(url, script=None, **options):
        context = browser.new_context(**{**PHONE, "ignore_https_errors": True, **options})
        contexts.append(context)
        context.set_default_timeout(30_000)
        if script:
            context.add_init_script(script)
        page, host = context.new_page(), urlsplit(url).hostname
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda asked: urlsplit(asked.url).hostname in (host, None) or faults.append(asked.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
