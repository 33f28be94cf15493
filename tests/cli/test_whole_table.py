"""`garbage table` and `garbage watch`."""

import cv2
import pytest

from sample_photos.films import Stage

slow = pytest.mark.slow
NEW = ("new", "Ada", "Bo", "--set", "start=3")


def at(stage):
    return "--at", "Ada={},{}".format(*stage.where(0))


def test_table_judges_everybody_and_changes_nothing(garbage, tmp_path):
    stage, photo = Stage([3, 3]), tmp_path / "table.png"
    stage.lay(1, "A 2 3")
    cv2.imwrite(str(photo), stage.picture())
    garbage(*NEW)
    ran = garbage("table", photo, *at(stage), "--json")
    assert [(one["name"], one["verdict"], len(one["slots"])) for one in ran.json["players"]] == [
        ("Ada", "incomplete", 3),
        ("Bo", "complete", 3),
    ]
    assert (ran.status, garbage("status", "--json").json["deal"]) == (0, 1)


@slow
def test_table_exits_with_1_3_or_2(garbage, tmp_path):
    stage, photo = Stage([3, 3]), tmp_path / "table.png"
    garbage(*NEW)
    cv2.imwrite(str(photo), stage.picture())
    ran = garbage("table", photo, *at(stage))
    assert (ran.status, ran.out.splitlines()[-1]) == (1, "Nobody has finished yet.")
    del stage.tableaux[1]
    cv2.imwrite(str(photo), stage.picture())
    ran = garbage("table", photo, *at(stage))
    assert (ran.status, "I can't find Bo's 3 cards." in ran.out) == (3, True)
    ran = garbage("table", photo, tmp_path / "none.jpg", *at(stage), "--json")
    assert (ran.status, ["error" in line for line in ran.lines]) == (2, [False, True])


@pytest.mark.parametrize("command", [("table", "photo.jpg"), ("watch", "--camera", "film.mp4")])
@pytest.mark.parametrize(
    ("marks", "told"),
    [
        ([], "--at Ada=0.5,0.9"),
        (["Ada"], "NAME=X,Y"),
        (["Ada=640,360"], "from 0 to 1"),
        (["Ada=nan,0"], "from 0 to 1"),
        (["Adda=0.5,0.5"], "Did you mean Ada?"),
        (["Ada=0.1,0.1", "ada=0.9,0.9"], "repeats"),
    ],
)
def test_a_missing_or_bad_place_is_refused(garbage, command, marks, told):
    garbage(*NEW)
    ran = garbage(*command, *(word for mark in marks for word in ("--at", mark)))
    assert (ran.status, ran.out, told in ran.err) == (2, "", True)


def test_both_need_a_game_under_way(garbage):
    assert [garbage(*words).status for words in (("table", "photo.jpg"), ("watch",))] == [2, 2]


@slow
def test_watch_scores_a_video_by_its_own_clock_until_the_game_is_over(garbage, tmp_path):
    stage, film = Stage([3, 3]), tmp_path / "game.mp4"
    writer = cv2.VideoWriter(str(film), cv2.VideoWriter.fourcc(*"mp4v"), 15, stage.shot.frame)
    moves = [
        lambda: stage.lay(0, "A 3 3"),
        lambda: None,
        lambda: stage.lay(1, "A 2 3"),
        stage.sweep,
        lambda: stage.deal([3, 2]),
        lambda: stage.lay(1, "A 2"),
        lambda: stage.deal([3, 2]),
        lambda: stage.lay(0, "A 2 3"),
    ]
    for move in moves:
        move()
        for _ in range(30):
            writer.write(stage.picture())
    writer.release()
    garbage(*NEW, "--set", "finish=2")
    ran = garbage("watch", "--camera", film, *at(stage), "--json")
    slip, first, second = (line for line in ran.lines if line["event"] in ("won", "misplaced"))
    assert (slip["player"], slip["slot"], first["winners"], second["winners"]) == ("Ada", 2, ["Bo"], ["Bo"])
    assert (4.5 < first["t"] < 5.5, 10.5 < second["t"] < 11.5) == (True, True)
    assert (ran.status, garbage("status", "--json").json["winners"]) == (0, ["Bo"])


def test_watch_refuses_a_file_that_is_no_video(garbage, tmp_path):
    (film := tmp_path / "game.mp4").write_bytes(b"\0\0\0\x18ftypisom" + bytes(200))
    garbage(*NEW)
    ran = garbage("watch", "--camera", film, "--at", "Ada=0.5,0.5", "--json")
    assert (ran.status, ran.out, "cannot be played" in ran.err) == (2, "", True)
