import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import sample_photos
from companion.vision import load_picture

SAMPLES = Path(sample_photos.__file__).parent
COMPLETE, SWAPPED, WILD = (SAMPLES / f"{name}.jpg" for name in ("complete", "swapped", "wild"))


@pytest.fixture
def blank(tmp_path):
    Image.new("RGB", (320, 240), "grey").save(tmp_path / "blank.png")
    return tmp_path / "blank.png"


def test_verify_as_json(garbage):
    ran = garbage("verify", SWAPPED, "--size", 10, "--json")
    assert (ran.status, ran.err) == (1, "")
    assert (ran.json["photo"], ran.json["verdict"], ran.json["size_assumed"]) == (str(SWAPPED), "incomplete", False)
    assert ran.json["slots"] == garbage("check", "1 2 4 3 5 6 7 8 9 10", "--json").json["slots"]


def test_verify_for_people(garbage, blank):
    assert "Slot 3 has a 4, and needs the 3." in garbage("verify", SWAPPED).out
    ran = garbage("verify", blank, "--size", 10)
    assert ran.status == 3
    assert ran.out.startswith("Can't tell\nI can't see any cards.")


def test_with_no_game_the_size_is_assumed_and_said(garbage):
    assert "assumed the size that I see, 7" in garbage("verify", WILD).out
    answer = garbage("verify", WILD, "--json").json
    assert (answer["verdict"], answer["size"], answer["size_assumed"]) == ("complete", 7, True)


def test_the_size_comes_from_the_game(garbage):
    garbage("new", "Ada", "Zoë", "--set", "start=8")
    answer = garbage("verify", WILD, "--json").json
    assert (answer["size"], answer["size_assumed"]) == (8, False)
    garbage("win", "Zoë")
    ran = garbage("verify", WILD, "--json")
    assert (ran.status, ran.out) == (2, "")
    assert "Ada has 8 and Zoë has 7" in ran.err
    before = garbage("status", "--json").json
    assert garbage("verify", WILD, "--player", "ZOË").status == 0
    assert garbage("verify", WILD, "--size", 7).status == 0
    assert garbage("verify", WILD, "--player", "Zoë", "--size", 8).status == 2
    assert garbage("verify", WILD, "--player", "Cy").status == 2
    assert garbage("status", "--json").json == before


def test_the_rules_and_deck_come_from_the_game_unless_given(garbage):
    garbage("new", "Ada", "Bo", "--rules", "regal")
    assert garbage("verify", SAMPLES / "numbers-complete.jpg").status == 0
    assert len(garbage("read", SAMPLES / "numbers-wild.jpg", "--json").json["cards"]) == 8
    assert garbage("verify", COMPLETE, "--deck", "standard").status == 0
    assert garbage("verify", WILD, "--size", 7, "--rules", "standard").status == 0
    assert garbage("verify", WILD, "--size", 7, "--rules", "standard", "--set", "wild-finish=never").status == 1


def test_every_photo_gets_its_line_and_the_worst_status_counts(garbage, blank, tmp_path):
    ran = garbage("verify", COMPLETE, tmp_path / "gone.jpg", blank, SWAPPED, "--size", 10, "--json")
    assert [line.get("verdict") for line in ran.lines] == ["complete", None, "unsure", "incomplete"]
    assert set(ran.lines[1]) == {"photo", "error"}
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert garbage("verify", blank, SWAPPED, COMPLETE, "--size", 10).status == 1
    assert garbage("verify", COMPLETE, blank, "--size", 10).status == 3


@pytest.mark.parametrize(
    "words",
    [
        [],
        [WILD, "--size", 11],
        [WILD, "--size", 0],
        [WILD, "--player", "Ada"],
        [WILD, "--deck", "tarot"],
        [WILD, "--rules", "poker"],
        [WILD, "--timeout", 3],
        [WILD, "--camera", WILD],
        [WILD, "--annotate", "out.txt"],
        [WILD, "--annotate", "no/such/folder/out.png"],
    ],
)
def test_bad_options_get_one_message(words, garbage):
    ran = garbage("verify", *words, "--json")
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (2, "", 1)


def test_read_gives_fractions_of_the_upright_picture(garbage, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    with Image.open(SWAPPED) as image:
        image.rotate(90, expand=True).save(tmp_path / "turned.png", exif=exif)
    upright, turned = garbage("read", SWAPPED, tmp_path / "turned.png", "--json").lines
    assert upright["cards"] == turned["cards"]
    assert upright["ms"] > 0
    assert " ".join(card["face"] for card in upright["cards"] if card["sure"]) == "1 2 4 3 5 6 7 8 9 10"
    ace = upright["cards"][0]
    assert ace["centre"] == pytest.approx([0.15, 0.35], abs=0.03)
    assert np.mean(ace["corners"], axis=0) == pytest.approx(ace["centre"], abs=0.001)


def test_read_for_people(garbage, blank):
    ran = garbage("read", SAMPLES / "face-down.jpg", blank)
    assert ran.status == 0
    assert ran.out.splitlines()[1:] == ["  1  2  3  4  5", "  6  face-down  8  9  10", f"{blank}: no cards"]


@pytest.mark.parametrize("size", [(1, 1), (2, 3000), (9000, 1)])
def test_a_picture_of_any_shape_gets_an_answer(size, garbage, tmp_path):
    Image.new("RGB", size, "green").save(tmp_path / "odd.png")
    assert garbage("read", tmp_path / "odd.png", "--json").json["cards"] == []
    assert garbage("verify", tmp_path / "odd.png", "--annotate", tmp_path / "out.png").status == 3


@pytest.mark.parametrize("name", ["Zoë [b].png", "out.JPG", "out.webp", "out.tif"])
def test_annotate_writes_a_picture_and_may_replace_it(name, garbage, blank, tmp_path):
    assert garbage("verify", blank, "--annotate", tmp_path / name).status == 3
    assert garbage("verify", WILD, "--annotate", tmp_path / name).status == 0
    assert load_picture(tmp_path / name).shape == load_picture(WILD).shape


def test_annotate_numbers_the_pictures_of_several_photos(garbage, blank, tmp_path):
    ran = garbage("verify", blank, blank, "--annotate", tmp_path / "out.png", "--json")
    assert [line["annotated"] for line in ran.lines] == [str(tmp_path / f"out-{n}.png") for n in (1, 2)]
    assert sorted(file.name for file in tmp_path.glob("*.*")) == ["blank.png", "out-1.png", "out-2.png"]


def test_annotate_never_overwrites_a_photo(garbage, tmp_path):
    photo = Path(shutil.copy(WILD, tmp_path))
    assert garbage("verify", photo, "--annotate", tmp_path / ".." / tmp_path.name / photo.name).status == 2
    assert garbage("verify", COMPLETE, "--annotate", photo).status == 2
    assert photo.read_bytes() == WILD.read_bytes()


def test_a_long_batch_shows_progress_only_on_a_terminal(garbage, blank, monkeypatch):
    assert garbage("read", *[blank] * 5, "--json").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    ran = garbage("read", *[blank] * 5, "--json")
    assert "photo 5 of 5" in ran.err
    assert len(ran.lines) == 5


def test_a_camera_source_is_watched(garbage):
    ran = garbage("verify", "--camera", WILD, "--size", 7, "--timeout", 60, "--json")
    assert (ran.status, ran.json["verdict"]) == (0, "complete")
