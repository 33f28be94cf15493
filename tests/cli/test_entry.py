"""Whatever the streams and arguments are like, and whatever fails, there is no traceback."""

import errno
import os
import subprocess
import sys

import pytest

from companion.cli import play

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX descriptors and file names")


@posix_only
@pytest.mark.parametrize(
    ("closed", "words", "status"),
    [
        ([1], "check 1 2 4", 1),
        ([0, 1, 2], "check 1 2 3", 0),
        pytest.param([1], "export", 0, marks=pytest.mark.slow),
        pytest.param([0], "import -", 2, marks=pytest.mark.slow),
        pytest.param([2], "check x --json", 2, marks=pytest.mark.slow),
    ],
)
def test_a_closed_stream_leaves_the_status_as_it_is(closed, words, status):
    done = subprocess.run(
        [sys.executable, "-m", "companion", *words.split()],
        preexec_fn=lambda: [os.close(descriptor) for descriptor in closed],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (status, "", False)


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL])
def test_a_closed_pipe_is_not_blamed_on_the_disk_and_passes_no_tableau(garbage, monkeypatch, code):
    def closed(text):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(sys, "stdout", sys.stdout)
    monkeypatch.setattr(sys, "stderr", sys.stderr)
    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", closed)
        ran = garbage("check", "1 2 4", "--json")
    assert (ran.status, ran.err) == (1, "")


@pytest.mark.parametrize(
    "words",
    [
        ("new", "Cy", "Jos\udce9"),
        ("rename", "Ada", "Jos\udce9"),
        ("win", "Ada\udce9"),
        ("check", "1 2\udca0"),
        ("decisions", "add", "Caf\udce9?", "Yes"),
        ("rules", "caf\udce9"),
    ],
    ids=lambda words: words[0],
)
def test_an_argument_in_another_encoding_is_refused_with_the_cause(garbage, store, words):
    garbage("new", "Ada", "Bo")
    before, ran = store.open_game(), garbage(*words)
    assert (ran.status, "is not UTF-8" in ran.err, store.open_game(), store.decisions()) == (2, True, before, [])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such file names")
def test_a_file_may_have_a_name_in_another_encoding(garbage, tmp_path):
    assert garbage("export", "--output", tmp_path / "Jos\udce9.json").status == 0
    assert garbage("import", tmp_path / "Jos\udce9.json").status == 0


@pytest.mark.parametrize(
    "name", ["\u3164", "\u2800", "\ufe0f", "\u115f\u1160", "\uffa0 \u200d", "\u0301", "\U000e0100"]
)
def test_a_name_with_nothing_to_see_is_refused(garbage, store, name):
    garbage("new", "Ada", "Bo")
    before = store.open_game()
    for words in (("new", "Cy", name), ("join", name), ("rename", "Ada", name)):
        assert "nothing in it that can be seen" in garbage(*words).err
    assert store.open_game() == before


@pytest.mark.parametrize(("seated", "typed"), [("Mia ❤\ufe0f", "mia ❤"), ("Mia ❤", "Mia ❤\ufe0f")])
def test_a_name_is_found_with_or_without_its_emojis_variation_selector(garbage, store, seated, typed):
    garbage("new", seated, "Bo")
    garbage("win", typed)
    assert [seat.size for seat in store.open_game().standings.seats] == [9, 10]


def test_a_fault_gives_a_plain_message_and_a_report_without_passwords(garbage, home, monkeypatch):
    def fail(*_, **__):
        raise ZeroDivisionError("at rtsp://me:" + "hunter" + "2@camera/live")

    garbage("new", "Ada", "Bo")
    monkeypatch.setattr(play, "report", fail)
    ran = garbage("win", "Ada")
    assert (ran.status, "Traceback" in ran.err, "Your game is saved" in ran.err) == (70, False, True)
    report = (home / "crash-report.txt").read_text()
    assert (str(home / "crash-report.txt") in ran.err, "ZeroDivisionError" in report) == (True, True)
    assert "hunter2" not in report
