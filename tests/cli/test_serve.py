import json
import signal
import socket
import subprocess
import sys

import pytest

from tests.phones import Phone


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process a ctrl+c.")
def test_it_prints_its_address_first_and_serves_until_interrupted(garbage):
    garbage("new", "Ada", "Bo")
    command = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as serving:
        try:
            Phone(json.loads(serving.stdout.readline())["url"]).win("Bo")
            assert json.loads(serving.stdout.readline())["joined"]["device"] == "iPhone"
            serving.send_signal(signal.SIGINT)
            assert (serving.wait(30), serving.stderr.read()) == (0, "")
        finally:
            serving.kill()
    assert garbage("status", "--json").json["deal"] == 2


def test_it_needs_a_game_and_a_free_port(garbage):
    assert garbage("serve", "--port", "0").err.startswith("No game is open.")
    garbage("new", "Ada", "Bo")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = garbage("serve", "--port", port, "--json")
    assert (ran.status, ran.out, ran.err.startswith(f"Port {port} cannot be used")) == (2, "", True)


def test_the_board_loads_no_server():
    code = "import sys, companion.tui.app; sys.exit(any(name in sys.modules for name in ('aiohttp', 'segno')))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
