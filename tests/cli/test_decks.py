import io
import subprocess
import sys
import zipfile

import cv2
import pytest
from PIL import Image

from tests.vision.numbers.styles import ALL_TEN, SIGNS, photo


@pytest.fixture
def shot(tmp_path):
    def save(cards, seed=0):
        path = tmp_path / f"{cards.replace('?', 'back')} {seed}.png"
        path.write_bytes(cv2.imencode(".png", photo(cards, SIGNS, seed))[1].tobytes())
        return path

    return save


@pytest.mark.slow
def test_a_deck_is_taught_from_several_photos_and_then_verifies(garbage, shot):
    taught = garbage("teach", "Blue box", shot(ALL_TEN), shot("W G ?"), "--faces", f"{ALL_TEN}, w g back")
    assert (taught.status, taught.out) == (0, '"Blue box" learned 13 cards: 1 to 10, Wild, Garbage and Back.\n')
    checked = garbage("verify", shot(ALL_TEN, 1), "--deck", "blue BOX", "--rules", "regal", "--size", 10, "--json")
    assert (checked.status, checked.json["verdict"]) == (0, "complete")


@pytest.mark.slow
def test_a_deck_grows_one_close_up_at_a_time(garbage, shot):
    assert "Not taught yet: 2 to 10." in garbage("teach", "Ours", shot("1"), "--faces", "A").out
    assert garbage("teach", "Ours", shot("1", 1), "--faces", "1", "--json").json["faces"] == {"1": 2}
    assert garbage("teach", "Ours", shot("1", 2), "--faces", "1", "--replace", "--json").json["faces"] == {"1": 1}


def test_only_crops_are_kept(garbage, shot, store):
    garbage("teach", "Ours", shot("1 2"), "--faces", "1 2")
    (path,) = store.decks_folder.glob("*.zip")
    with zipfile.ZipFile(path) as archive:
        assert archive.namelist() == ["deck.json", "001-1.png", "002-2.png"]
        assert Image.open(io.BytesIO(archive.read("002-2.png"))).size == (160, 224)


@pytest.mark.parametrize(
    ("faces", "reason"), [("1", "found 2"), ("1 -", "empty slot"), ("", "No faces"), ("1 x", '"x"')]
)
def test_a_refused_lesson_changes_nothing(garbage, shot, store, faces, reason):
    refused = garbage("teach", "Ours", shot("1 2"), "--faces", faces)
    assert (refused.status, refused.out) == (2, "")
    assert reason in refused.err
    assert not store.decks_folder.exists()


def test_one_bad_photo_refuses_the_whole_lesson(garbage, shot, store, tmp_path):
    assert garbage("teach", "Ours", shot("1"), tmp_path / "missing.jpg", "--faces", "1 2").status == 2
    assert not store.decks_folder.exists()


def test_a_deck_is_listed_chosen_and_removed(garbage, shot, store):
    garbage("teach", "Ours", shot("1"), "--faces", "1")
    assert "No game is open" in garbage("decks", "--use", "Ours").err
    garbage("new", "Ada", "Bo", "--rules", "regal")
    assert "Did you mean Ours?" in garbage("decks", "--use", "Our").err
    listed = garbage("decks", "--use", "ours", "--json").json["decks"]
    assert listed[-1] == {"name": "Ours", "built_in": False, "in_use": True, "faces": {"1": 1}}
    assert "--yes" in garbage("decks", "--remove", "Ours").err
    assert "taught: 1" in garbage("decks").out
    assert garbage("decks", "--remove", "OURS", "--yes").status == 0
    assert store.open_game().standings.deck_name == "regal"
    assert [deck["name"] for deck in garbage("decks", "--json").json["decks"]] == ["standard", "regal"]


def test_a_built_in_deck_forgets_its_lessons_and_stays(garbage, shot):
    assert "built in" in garbage("decks", "--remove", "regal", "--yes").err
    garbage("teach", "Regal", shot("1"), "--faces", "1")
    assert garbage("decks", "--json").json["decks"][1]["faces"] == {"1": 1}
    left = garbage("decks", "--remove", "regal", "--yes", "--json").json["decks"]
    assert left[1] == {"name": "regal", "built_in": True, "in_use": False, "faces": {}}


def test_listing_does_not_load_opencv():
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "companion", "decks"], capture_output=True, text=True
    )
    assert "regal" in ran.stdout
    assert "cv2" not in ran.stderr
