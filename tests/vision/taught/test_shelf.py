import json
import shutil
import zipfile
from pathlib import Path

import pytest

from companion.game import Face, Refusal
from companion.vision import open_deck
from companion.vision.teaching.deck_file import CROP, MAX_CARDS, TaughtCard, read_deck_file
from companion.vision.teaching.lesson import learn
from companion.vision.teaching.shelf import deck_names, deck_path, list_decks, remove_deck, taught_file
from tests.vision.numbers.styles import SIGNS, alone

SAMPLE = Path(__file__).with_name("format-1.zip")
"""Written by the first release. It must open for ever, so never write it again."""
CARDS = read_deck_file(SAMPLE).cards


@pytest.fixture
def stored(tmp_path):
    # The file's name is part of the format too.
    return Path(shutil.copy(SAMPLE, tmp_path / "zo-s-signs-16428ca4758f.zip"))


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def with_manifest(**changes):
    def change(members):
        members["deck.json"] = json.dumps(json.loads(members["deck.json"]) | changes)

    return lambda path: rewrite(path, change)


def with_crop(change):
    return lambda path: rewrite(path, lambda members: members.update({"001-1.png": change(members["001-1.png"])}))


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 4] ^= 255
    path.write_bytes(content)


def test_a_stored_deck_of_format_1_opens_and_reads(stored):
    reading = alone(open_deck("zoë's signs", stored.parent), SIGNS(Face.TWO, 3))
    assert (reading.face, reading.sure) == (Face.TWO, True)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "damaged"),
        (flip_a_byte, "damaged"),
        (lambda path: rewrite(path, lambda members: members.pop("001-1.png")), "damaged"),
        (with_crop(lambda png: png[:100]), "damaged"),
        (with_crop(lambda png: png + bytes(400_000)), "damaged"),
        (with_crop(lambda png: png.replace(CROP[0].to_bytes(4), (60_000).to_bytes(4), 1)), "damaged"),
        (with_manifest(cards=[]), "damaged"),
        (with_manifest(cards=[{"face": "11", "file": "001-1.png"}]), "damaged"),
        (with_manifest(format="1"), "damaged"),
        (with_manifest(format=2, cards="anything"), "newer version"),
    ],
)
def test_a_damaged_or_newer_deck_is_refused_and_left_as_it_is(stored, spoil, reason):
    spoil(stored)
    before = stored.read_bytes()
    with pytest.raises(Refusal, match=reason):
        open_deck("Zoë's signs", stored.parent)
    with pytest.raises(Refusal, match=reason):
        learn("Zoë's signs", stored.parent, CARDS[1:])
    assert stored.read_bytes() == before


def test_a_damaged_deck_is_listed_spares_the_others_and_can_be_removed(stored):
    folder = stored.parent
    learn("Sound", folder, CARDS)
    flip_a_byte(stored)
    assert deck_names(folder) == ["standard", "regal", "Sound"]
    (broken,) = (deck for deck in list_decks(folder) if deck.trouble)
    remove_deck(taught_file(broken.name, folder))
    assert not stored.exists()


def test_a_renamed_file_says_what_to_call_it(stored):
    stored.rename(stored.with_name("copy.zip"))
    assert stored.name in str(list_decks(stored.parent)[-1].trouble)


@pytest.mark.parametrize("name", ["../up", "/etc/deck", "C:\\deck", "CON", "..", "a[/b] *?", "🃏", "日本"])
def test_a_name_is_text_and_never_a_path(tmp_path, name):
    folder = tmp_path / "decks"
    learn(name, folder, CARDS, extends="regal")
    assert deck_names(folder) == ["standard", "regal", name]
    assert {path for path in tmp_path.rglob("*") if path.name != ".lock"} == {folder, deck_path(name, folder)}


@pytest.mark.parametrize("name", ["", " \t", "\x1b[2J", "x" * 41])
def test_an_empty_or_long_name_is_refused(tmp_path, name):
    with pytest.raises(Refusal, match="name"):
        learn(name, tmp_path, CARDS)


def test_case_spacing_and_unicode_form_name_the_same_deck(stored):
    assert learn("  ZOE\u0308’S   signs ", stored.parent, CARDS[:1]).deck == "Zoë's signs"


def test_a_failed_write_leaves_the_old_deck(stored, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(Refusal, match="No space left"):
        learn("Zoë's signs", stored.parent, CARDS[:1])
    assert stored.read_bytes() == SAMPLE.read_bytes()
    assert {path.name for path in stored.parent.iterdir()} == {stored.name, ".lock"}


def test_a_deck_has_a_limit(stored):
    many = [TaughtCard(Face.WILD, CARDS[0].png + bytes(count + 1)) for count in range(MAX_CARDS)]
    with pytest.raises(Refusal, match=f"at most {MAX_CARDS}"):
        learn("Zoë's signs", stored.parent, many)
