import asyncio
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import cv2
import pytest

from companion.game import Rules
from companion.tui.app import GarbageApp
from companion.tui.teach.decks import DecksScreen
from companion.tui.teach.screen import TeachScreen
from companion.vision.teaching.shelf import deck_names, deck_path, load_deck
from sample_photos.number_cards import NumberCards
from tests.vision.numbers.styles import ALL_TEN, SIGNS, photo

PLAIN = NumberCards()
SAMPLE = Path(__file__).parent.parent / "vision" / "taught" / "format-1.zip"


@pytest.fixture
def shot(tmp_path):
    def save(cards, deck=PLAIN, **how):
        path = tmp_path / f"{len(list(tmp_path.glob('*.png')))}.png"
        path.write_bytes(cv2.imencode(".png", photo(cards, deck, **how))[1].tobytes())
        return path

    return save


@asynccontextmanager
async def decks_screen(store, camera=None):
    store.start_game(["Ada", "Bo"], Rules.of("regal"))
    app = GarbageApp(store, camera and str(camera))
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("d")
        await shown(pilot, "Reads")
        yield pilot


def on_screen(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def shown(pilot, text):
    for _ in range(600):
        await asyncio.sleep(0.05)
        if text in on_screen(pilot):
            return
    pytest.fail(f"No {text!r} in\n{on_screen(pilot)}")


@pytest.mark.slow
async def test_a_deck_is_taught_step_by_step_and_then_used(store, shot):
    async with decks_screen(store, shot(ALL_TEN, turn=180)) as pilot:
        await pilot.press("t", *"[/x]", "enter", "enter")
        await shown(pilot, "I see 10 cards.")
        await pilot.press("enter")
        for done, cards, seen in (("1 to 10", "W", "1 new card"), ("Wild", "G G", "2 new"), ("Garbage", "?", "1 new")):
            await shown(pilot, f"✓ {done}")
            pilot.app.screen.show_file(shot(cards))
            await shown(pilot, f"I see {seen}")
            await pilot.press("enter")
        await shown(pilot, "I have 14 cards.")
        assert deck_names(store.decks_folder) == ["standard", "regal"]
        await pilot.press("enter")
        await shown(pilot, "[/x] ◀")
    faces = [card.face for card in load_deck("[/x]", store.decks_folder).cards]
    assert faces == [*ALL_TEN.split(), "WILD", "GARBAGE", "GARBAGE", "BACK"]
    assert store.open_game().standings.deck_name == "[/x]"


@pytest.mark.slow
async def test_a_wrong_count_and_a_blurred_picture_are_refused_with_the_reason(store, shot):
    async with decks_screen(store, shot("1 2 3 4 5 6 7 8 9")) as pilot:
        await pilot.press("a")
        await shown(pilot, "I see 9 cards, not 10.")
        pilot.app.screen.show_file(shot(ALL_TEN, blur=4.5))
        await shown(pilot, "I see 10 cards.")
        await pilot.press("enter")
        await shown(pilot, "too blurred")
        assert "✓ 1 to 10" not in on_screen(pilot)


@pytest.mark.slow
async def test_steps_can_be_skipped_and_taken_back_and_leaving_asks_first(store, shot):
    async with decks_screen(store, shot("1 2 3 4 5 6 7 8 9 9", SIGNS)) as pilot:
        await pilot.press("a")
        await shown(pilot, "I see 10 cards.")
        await pilot.press("enter")
        await shown(pilot, "look alike")
        await pilot.press("s")
        await shown(pilot, "each Garbage picture")
        await pilot.press("u")
        await shown(pilot, "Show a Wild card")
        await pilot.press("escape", "escape")
        assert isinstance(pilot.app.screen, TeachScreen)
        await pilot.press("escape", "enter")
        await shown(pilot, "Reads")
    assert load_deck("regal", store.decks_folder) is None


async def test_a_deck_is_chosen_and_only_a_typed_word_removes_it(store):
    store.decks_folder.mkdir(parents=True)
    path = Path(shutil.copy(SAMPLE, deck_path("Zoë's signs", store.decks_folder)))
    async with decks_screen(store) as pilot:
        await pilot.press("down", "enter")
        assert store.open_game().standings.deck_name == "Zoë's signs"
        await pilot.press("d", "x", "enter", "enter")
        assert path.exists()
        await pilot.press(*"erase", "enter")
        assert isinstance(pilot.app.screen, DecksScreen)
    assert not path.exists()
    assert store.open_game().standings.deck_name == "regal"


async def test_a_damaged_deck_is_explained_and_cannot_be_chosen(store):
    store.decks_folder.mkdir(parents=True)
    deck_path("Old", store.decks_folder).write_bytes(b"PK")
    async with decks_screen(store) as pilot:
        await pilot.press("down")
        await shown(pilot, "Restore it from a copy")
        await pilot.press("enter")
    assert store.open_game().standings.deck_name == "regal"
